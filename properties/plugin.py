"""Claims as pytest items. `linrl_pytest` loads this when it meets one."""

import inspect
import io
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

from linrl.errors import InputError
from properties import papers
from properties.harness.claim import Check, Claim
from properties.harness.comparison import ClaimError
from properties.harness.judge import judge_together
from properties.harness.options import Options
from properties.harness.result import Result
from properties.harness.rounds import sharing
from properties.harness.suite import audited, distinct_checks
from properties.report import store, terminal
from properties.report.document import UNSETTLED, assemble

_COLLECTED = pytest.StashKey[dict[int, Claim]]()
_JUDGED = pytest.StashKey[dict[str, Result]]()


class CheckItem(pytest.Item):
    """Passes only if its check holds, and fails if the verdict is unexpected or, when strict, unsettled."""

    def __init__(self, *, check: Check, key: str, **node: Any) -> None:
        super().__init__(**node)
        self.check, self.key = check, key
        self.extra_keyword_matches.update(check.keywords)

    def runtest(self) -> None:
        judged = self.config.stash.setdefault(_JUDGED, {})
        if self.check.id not in judged:
            judged |= {each.id: each for each in judge_together(self._sharers(), _options(self.config))}
        result = judged.pop(self.check.id)
        self.user_properties.append((self.key, asdict(result)))
        if result.unexpected or (self.config.option.linrl_strict and result.verdict in UNSETTLED):
            pytest.fail(f"{result.verdict}: {result.message}", pytrace=False)
        if result.verdict != "holds":
            pytest.skip(f"{result.verdict}: {result.message}")

    def _sharers(self) -> list[Check]:
        """This check, and those still to come in this process that make the same runs."""
        if not getattr(self.config.option, "loadgroup", True):
            return [self.check]
        later = self.session.items[self.session.items.index(self) :]
        return sharing(item.check for item in later if isinstance(item, CheckItem))[0]

    def reportinfo(self) -> tuple[Path, int, str]:
        function = self.check.claim.function
        return Path(inspect.getfile(function)), function.__code__.co_firstlineno - 1, self.name


def collect(collector: pytest.Module, key: str) -> list[pytest.Item]:
    """The items for the module's claims and suites that are new. Each stores its result under `key`."""
    collected = collector.config.stash.setdefault(_COLLECTED, {})
    new = {id(claim): claim for claim in audited(collector.obj) if id(claim) not in collected}
    collected |= new
    try:
        distinct_checks(collected.values())
    except ClaimError as error:
        raise collector.CollectError(str(error)) from None
    profile = collector.config.option.linrl_profile
    checks = [check for check in distinct_checks(new.values()).values() if check.runs_in(profile)]
    items = {
        c.id: CheckItem.from_parent(collector, name=f"{c.claim.name}[{c.variant}]", check=c, key=key)
        for c in checks
    }
    for first, *others in sharing(checks) if getattr(collector.config.option, "loadgroup", False) else ():
        for check in (first, *others) if others else ():
            items[check.id].add_marker(pytest.mark.xdist_group(first.id))
    return list(items.values())


def finish(
    results: list[Any], experiments: list[Any], session: pytest.Session, reporter: pytest.TerminalReporter
) -> None:
    """Write the report and print its summary."""
    config, options = session.config, _options(session.config)
    selection = ["-k", config.option.keyword] if config.option.keyword else []
    flags = [f"--linrl-profile={options.profile}", f"--linrl-seed={options.seed}"]
    verbose, strict = config.option.verbose > 0, config.option.linrl_strict
    flags += ["--linrl-strict"] * strict
    command = shlex.join(["pytest", *["--pyargs"] * config.option.pyargs, *config.args, *selection, *flags])
    interrupted = session.exitstatus == pytest.ExitCode.INTERRUPTED
    stopped = bool(interrupted or session.shouldfail or session.shouldstop)
    partial = f"it was stopped after {len(results)} checks." if stopped else _left_out(results, config)
    report = assemble((Result(**result) for result in results), options, command, partial)
    report.interrupted, report.experiments = stopped, [each for _, each in sorted(experiments)]
    reporter.section("linrl audit")
    folder = config.invocation_params.dir / config.option.linrl_out
    try:
        shown = config.option.linrl_out / store.write(report, folder).relative_to(folder)
    except InputError as error:
        reporter.line(f"linrl: error: {error}", red=True)
        session.exitstatus = 2
        return
    text, tty = io.StringIO(), reporter.isatty()
    console = terminal.console(table=verbose, tty=tty, file=text, force_terminal=reporter.hasmarkup)
    terminal.show(report, shown, console, verbose=verbose, strict=strict)
    reporter.write(text.getvalue())


def _left_out(results: list[Any], config: pytest.Config) -> str | None:
    if config.option.keyword:
        return f"only the checks that match {config.option.keyword!r} were run."
    if count := sum(result["file"] is None and bool(result["paper"]) for result in results):
        checks = distinct_checks(papers.default()).values()
        if count < (total := sum(check.runs_in(config.option.linrl_profile) for check in checks)):
            return f"only {count} of the paper's {total} checks were run."
    return None


def _options(config: pytest.Config) -> Options:
    return Options(config.option.linrl_seed, config.option.linrl_profile)
