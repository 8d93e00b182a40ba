"""The report of a pytest run that has claims. `linrl_pytest` loads this as the first one starts."""

import io
import json
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Any

import pytest

from linrl.errors import InputError
from linrl.text import printable
from properties import papers
from properties.harness.declare.suite import distinct_checks
from properties.harness.results.result import Result
from properties.plugin import options
from properties.report import store, terminal
from properties.report.document import Report, assemble


class Audit:
    """Gathers the results of a pytest run with this `config` into a report.

    It ends the run at once, with status 2, if the report's folder cannot be used. `unread` says that pytest
    failed to collect some file.
    """

    def __init__(self, config: pytest.Config, *, unread: bool) -> None:
        self.config, self.unread, self.notes = config, unread, list[str]()
        self.folder = config.invocation_params.dir / config.option.linrl_out
        self.written: tuple[Report, Path] | None = None
        self.rerun = getattr(config.option, "lf", False) and config.cache.get("cache/lastfailed", None)
        try:
            self.seen = store.prepare(self.folder)
        except InputError as error:
            pytest.exit(printable(f"linrl: error: {error} (--linrl-out)"), returncode=2)

    def write(
        self, results: list[str], experiments: list[Any], audits: list[str], session: pytest.Session
    ) -> None:
        """Write the report of `session`, in a temporary folder if the chosen one fails.

        `results` are JSON, and so are `audits`, in which each item says what it knows of the whole audit.
        `experiments` are pairs of a name and a figure.
        """
        try:
            self._store(self._report(results, experiments, audits, session), self.folder)
        except InputError as error:
            self.notes.append(f"linrl: error: {error}")
            session.exitstatus = 2
            try:
                spare = Path(tempfile.mkdtemp(prefix="linrl-"))
                self._store(self._report(results, experiments, audits, session), spare)
            except (InputError, OSError) as second:
                self.notes.append(f"linrl: error: {second}")
        if getattr(self.config.option, "no_summary", True):
            for note in self.notes:
                print(f"\n{printable(note)}", file=sys.stderr)

    def summarise(self, reporter: pytest.TerminalReporter) -> None:
        """Print the verdicts and any notes through pytest's `reporter`."""
        verbose, strict = self.config.option.verbose > 0, self.config.option.linrl_strict
        # If pytest meets one character that it cannot encode, it escapes all the text, even the newlines.
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = io.TextIOWrapper(io.BytesIO(), encoding, "backslashreplace", newline="\n")
        console = terminal.console(
            table=verbose, tty=reporter.isatty(), file=text, force_terminal=reporter.hasmarkup
        )
        if self.written:
            terminal.show(*self.written, console, verbose=verbose, strict=strict)
        text.writelines(f"{printable(note)}\n" for note in self.notes)
        text.seek(0)
        reporter.section("linrl audit")
        reporter.write(text.read())

    def _store(self, report: Report, folder: Path) -> None:
        stored = store.write(
            report, folder, self.seen, lambda note: self.notes.append(f"linrl: note: {note}")
        )
        shown = self.config.option.linrl_out / stored.relative_to(folder) if folder == self.folder else stored
        self.written = report, shown

    def _report(
        self, texts: list[str], experiments: list[Any], audits: list[str], session: pytest.Session
    ) -> Report:
        results = list({data["id"]: Result(**data) for data in map(json.loads, texts)}.values())
        said = [json.loads(text) for text in audits]
        total = max(each["total"] for each in said)
        omissions = [omission for each in said for omission in each["omissions"]]
        interrupted = session.exitstatus in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR)
        stopped = bool(interrupted or session.shouldfail or session.shouldstop)
        partial = (
            f"it was stopped after {len(results)} checks." if stopped else self._left_out(results, total)
        )
        report = assemble(results, options(self.config), self._command(), partial, omissions)
        report.interrupted, report.experiments = (
            stopped,
            [each for _, each in sorted(dict(experiments).items())],
        )
        return report

    def _left_out(self, results: list[Result], total: int) -> str | None:
        option = self.config.option
        if option.keyword:
            return f"only the checks that match {option.keyword!r} were run."
        if count := sum(result.file is None and bool(result.paper) for result in results):
            checks = distinct_checks(papers.default()).values()
            if count < (all_of := sum(check.runs_in(option.linrl_profile) for check in checks)):
                return f"only {count} of the paper's {all_of} checks were run."
        if len(results) < total:
            return f"only {len(results)} of the {total} checks that pytest collected were run."
        # Each of these leaves whole files unread, which may hold claims.
        if self.unread:
            return "pytest could not collect every file."
        if self._ignored():
            return "the files that --ignore names were left out."
        if any("::" in argument for argument in self.config.args):
            return "only the tests that were named were run."
        return "only the tests that failed last time were run." if self.rerun else None

    def _ignored(self) -> list[str]:
        """Those on the command line. What a project's configuration ignores is no part of its audit."""
        option, typed = self.config.option, " ".join(map(str, self.config.invocation_params.args))
        flags = {"--ignore": option.ignore, "--ignore-glob": option.ignore_glob}
        return [f"{flag}={path}" for flag in flags if flag in typed for path in flags[flag] or ()]

    def _command(self) -> str:
        option = self.config.option
        words = ["pytest", "--pyargs"] if option.pyargs else ["pytest"]
        words += self.config.args
        words += [x for pair in (("-k", option.keyword), ("-m", option.markexpr)) if pair[1] for x in pair]
        words += [*self._ignored(), *(f"--deselect={name}" for name in option.deselect or ())]
        words += [f"--linrl-profile={option.linrl_profile}", f"--linrl-seed={option.linrl_seed}"]
        if any(str(word).startswith("--linrl-timeout") for word in self.config.invocation_params.args):
            words.append(f"--linrl-timeout={option.linrl_timeout:g}")
        if option.linrl_strict:
            words.append("--linrl-strict")
        return shlex.join(words)
