"""Claims as pytest items. `linrl_pytest` loads this when it meets one."""

import json
import re
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pytest

from linrl.text import file_name, native, printable
from properties.harness.declare.claim import Check, Claim
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.importing import remember
from properties.harness.declare.options import Options
from properties.harness.declare.suite import audited, distinct_checks
from properties.harness.judge.checks import judge_together
from properties.harness.judge.planted import BrokenJudgeError
from properties.harness.judge.rounds import sharing
from properties.harness.results.description import describe
from properties.harness.results.result import Result
from properties.isolation.watchdog import TimeLimit, interrupting, no_silent_exit
from properties.report.document import UNSETTLED

_COLLECTED = pytest.StashKey[dict[int, Claim]]()
_TOTAL = pytest.StashKey[int]()
_SEARCHED = pytest.StashKey[bool]()
_JUDGED = pytest.StashKey[dict[str, Result]]()

_LOST = "Its pytest worker died while it, or a claim that shares its runs, was being judged."


class CheckItem(pytest.Item):
    """Passes only if its check holds, and fails if the verdict is unexpected or, when strict, unsettled."""

    def __init__(self, *, check: Check, key: str, audit_key: str, **node: Any) -> None:
        super().__init__(**node)
        self.check, self.key, self.audit_key = check, key, audit_key
        self.extra_keyword_matches.update(check.keywords)

    def setup(self) -> None:
        """Record what the report needs even if this item never ends."""
        audit = {"total": self.config.stash[_TOTAL], "omissions": self.check.claim.omissions}
        self.user_properties.append((self.audit_key, json.dumps(audit)))
        if hasattr(self.config, "workerinput"):  # the result that stands if this xdist worker dies
            lost = replace(describe(self.check), message=_LOST)
            self.user_properties.append((self.key, json.dumps(asdict(lost))))

    def runtest(self) -> None:
        """Judge the check, unless that was done with another that shares its runs, and record the result."""
        judged = self.config.stash.setdefault(_JUDGED, {})
        if self.check.id not in judged:
            try:
                with (
                    interrupting(TimeLimit(self.config.option.linrl_timeout), "--linrl-timeout"),
                    no_silent_exit(),
                ):
                    judged |= {
                        each.id: each for each in judge_together(self._sharers(), options(self.config))
                    }
            except BrokenJudgeError as error:
                judged[self.check.id] = replace(describe(self.check), message=str(error))
        result = judged.pop(self.check.id)
        self.user_properties[:] = [each for each in self.user_properties if each[0] != self.key]
        self.user_properties.append((self.key, json.dumps(asdict(result))))  # xdist sends only valid Unicode
        said = printable(f"{result.verdict}: {result.message}")
        if result.unexpected or (self.config.option.linrl_strict and result.verdict in UNSETTLED):
            pytest.fail(said, pytrace=False)
        if result.verdict != "holds":
            pytest.skip(said)

    def _sharers(self) -> list[Check]:
        """This check, and those still to come in this process that make the same runs."""
        if not (self.check.setting.costly and getattr(self.config.option, "loadgroup", True)):
            return [self.check]
        later = self.session.items[self.session.items.index(self) :]
        return sharing(item.check for item in later if isinstance(item, CheckItem))[0]

    def reportinfo(self) -> tuple[Path, int, str]:
        """The claim's file and line, and this item's name, for pytest to show."""
        place = self.check.claim.place
        return Path(place.file), place.line - 1, self.name


def collect(collector: pytest.Module, key: str, audit_key: str) -> list[pytest.Item]:
    """The items for the claims in the module `collector` that no earlier module had.

    pytest calls this for each of them, and the first call returns all. Each item stores its result under
    `key`, and under `audit_key` how many there were before any was deselected, and what its paper omits.
    """
    if collector.stash.get(_SEARCHED, False):
        return []
    collector.stash[_SEARCHED], stash = True, collector.config.stash
    collected = stash.setdefault(_COLLECTED, {})
    new = {id(claim): claim for claim in audited(collector.obj) if id(claim) not in collected}
    collected |= new
    try:
        every = distinct_checks(collected.values()).values()
    except ClaimError as error:
        raise collector.CollectError(printable(str(error))) from None
    for file in {claim.file for claim in new.values() if claim.file}:
        remember(Path(native(file)))
    checks = [c for c in every if id(c.claim) in new and c.runs_in(collector.config.option.linrl_profile)]
    stash[_TOTAL] = stash.get(_TOTAL, 0) + len(checks)
    items, taken = {}, set()
    for check in checks:
        name = _name(check, check.variant)
        taken.add(name := _name(check, check.id) if name in taken else name)  # two papers may share a claim
        # Given no id, pytest 9.2 makes one that differs from what it reads back for --lf and --sw.
        items[check.id] = CheckItem.from_parent(
            collector,
            name=name,
            nodeid=f"{collector.nodeid}::{name}",
            check=check,
            key=key,
            audit_key=audit_key,
        )
    for first, *others in sharing(checks) if getattr(collector.config.option, "loadgroup", False) else ():
        for check in (first, *others) if others else ():
            items[check.id].add_marker(pytest.mark.xdist_group(file_name(first.id)))
    return list(items.values())


def options(config: pytest.Config) -> Options:
    """The seed and the profile in pytest's `config`."""
    return Options(config.option.linrl_seed, config.option.linrl_profile)


def _name(check: Check, variant: str) -> str:
    """pytest prints an item's name, splits it at `::`, and puts it in an environment variable."""
    name = re.sub(":+", ":", " ".join(printable(f"{check.claim.name}[{variant}]").split()))
    encoding = sys.getfilesystemencoding()
    return name.encode(encoding, "backslashreplace").decode(encoding)
