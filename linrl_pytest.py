"""The pytest entry point. It imports nothing of linrl until a test module holds a claim.

A project that has no claims, even one with a `properties` module of its own, sees only these options.
"""

import json
import secrets
from pathlib import Path
from typing import Any

import pytest

PROPERTY, EXPERIMENT, AUDIT = "linrl-result", "linrl-experiment", "linrl-audit"

_HOLDERS = (
    "properties.harness.judge.decorators",
    "properties.harness.declare.suite",
    "properties.harness.declare.place",
)
"""The modules of the types whose values show that a test module has claims."""


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the --linrl options to `parser`."""
    group = parser.getgroup("linrl", "auditing claims")
    profiles = ("quick", "standard", "deep")
    group.addoption(
        "--linrl-profile", choices=profiles, default="standard", help="how hard to try each claim"
    )
    group.addoption("--linrl-seed", type=int, help="repeat the run that printed this seed")
    group.addoption("--linrl-strict", action="store_true", help="fail vacuous and inconclusive checks")
    group.addoption(
        "--linrl-timeout",
        type=float,
        default=300.0,
        help="seconds on one instance, after which a claim has hung",
    )
    group.addoption("--linrl-out", type=Path, default=Path("reports/latest"), help="the report's folder")


def pytest_configure(config: pytest.Config) -> None:
    """Check the options in `config`, and settle the one seed that all workers use."""
    if not config.option.linrl_timeout > 0:
        raise pytest.UsageError("--linrl-timeout should be a number above 0")
    if hasattr(config, "workerinput"):
        config.option.linrl_seed = config.workerinput["linrl_seed"]
        return
    if config.option.linrl_seed is None:
        config.option.linrl_seed = secrets.randbelow(10**6)
    config.pluginmanager.register(_Controller(config))


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Module, name: str, obj: object) -> list[pytest.Item] | None:
    """Items for the checks in the module `collector`, if its member `obj`, of any `name`, holds a claim."""
    first = obj[0] if (type(obj) is list or type(obj) is tuple) and obj else obj
    if type(first).__module__ not in _HOLDERS:
        return None
    from properties.plugin import collect

    return collect(collector, PROPERTY, AUDIT)


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(
    report: pytest.TestReport,
) -> tuple[str, str, tuple[str, dict[str, bool]]] | None:
    """Show the verdict in `report` under its own name, so that a vacuous check never counts as a pass."""
    result: Any = dict(getattr(report, "user_properties", ())).get(PROPERTY)
    if result and report.when == "call" and report.skipped:
        verdict = json.loads(result)["verdict"]
        return verdict, verdict[0], (verdict.upper(), {"yellow": True})
    return None


class _Controller:
    """Gathers results, which reach it in the same way with and without xdist."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.gathered: dict[str, list[Any]] = {PROPERTY: [], EXPERIMENT: [], AUDIT: []}
        self.audit: Any = None
        self.unread = False
        self.set_up: dict[str, list[Any]] = {}

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["linrl_seed"] = self.config.option.linrl_seed

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.unread |= report.failed

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self.audit is None and AUDIT in dict(report.user_properties):  # the first claim is set up
            from properties.pytest_audit import Audit

            self.audit = Audit(self.config, unread=self.unread)
        if report.when == "setup":
            self.set_up[report.nodeid] = report.user_properties
        elif (fallback := self.set_up.pop(report.nodeid, None)) is not None and report.when != "teardown":
            for name, value in report.user_properties or fallback:  # xdist's report of a crash has none
                self.gathered.get(name, []).append(value)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if results := self.gathered[PROPERTY]:
            self.audit.write(results, self.gathered[EXPERIMENT], self.gathered[AUDIT], session)

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.gathered[PROPERTY] and not self.config.option.no_summary:
            self.audit.summarise(terminalreporter)
