"""The sentences with which a report begins: what was found, and what is left of each theorem."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import words
from properties.report.findings import Finding, Statement
from properties.report.outline import Outline

_OWN = {
    "holds": "Tested, and not refuted",
    "vacuous": "Not refuted, but no test of it could have failed",
    "inconclusive": "Not refuted, but a test of it is inconclusive",
    "not-applicable": "Its tests do not apply",
    "error": "A test of it ended in an error",
    "untested": "Not tested in this reading",
}
_OPEN = {
    "refuted": "refuted",
    "error": "with an error",
    "inconclusive": "with an inconclusive test",
    "vacuous": "with vacuous tests",
    "not-applicable": "with no test that applies",
    "untested": "untested",
}
"""The states of a step that lend a theorem no support."""


class Group(NamedTuple):
    """The findings of one weight, each with its number."""

    heading: str
    minor: bool
    findings: list[tuple[int, Finding]]


class Theorem(NamedTuple):
    """One theorem. For each reading, `left` says in words what is left of it, and `states` how it stands."""

    name: str
    statement: Statement
    left: list[tuple[str, str]]
    states: dict[str, str]


def lead(outline: Outline) -> str:
    """The first paragraph on the report of `outline`: what was found, in how many checks.

    It says that the repairs work only if each one was tested.
    """
    report, every, but = outline.report, outline.statements, words.reservation(outline.report)
    if not every:
        return "Nothing was checked."
    refuted = [s for s in every if any(r.verdict == "refuted" for r in s.results)]
    known = Counter(finding.weight for finding in outline.findings if not finding.unexpected)
    counts = [f"{n} {weight if n == 1 else weight.plural}" for weight, n in known.items()]
    partial = report.partial or report.interrupted
    said = []
    if surprises := len(report.unexpected):
        said.append(f"{surprises} {'result is' if surprises == 1 else 'results are'} unexpected.")
    if refuted and report.player:
        fail = "fails" if len(refuted) == 1 else "fail"
        said.append(f"{words.many(len(refuted), 'statement')} {fail} in this audit of the agent.")
    elif counts:
        said.append(f"{'The checks that were run' if partial else 'The audit'} found {words.listed(counts)}.")
        if read := sum(bool(finding.reading) for finding in outline.findings):
            said.append(f"Of these, {read} {'depends' if read == 1 else 'depend'} on how the source is read.")
        if all(outline.verdict(s, "repaired") in ("proved", "holds", "vacuous") for s in refuted):
            said.append(f"Once repaired, no statement{' of these' if partial else ''} is refuted{but}.")
    elif not refuted:
        said.append(f"No statement{' that was checked' if partial else ''} was refuted{but}.")
    tried = f"{words.many(len(report.results), 'check')} covered {words.many(len(every), 'statement')}"
    if proved := outline.counts.get("proved", [0])[-1]:
        tried += f", of which {proved} {'is' if proved == 1 else 'are'} proved"
        if len(outline.readings) > 1:
            tried += " in the repaired reading"
    said.append(f"{tried}.")
    if omitted := len(report.unchecked):
        said.append(f"Left out, wholly or in part: {words.many(omitted, 'place')}.")
    return " ".join(said)


def groups(outline: Outline) -> list[Group]:
    """The findings of `outline`, numbered from 1 and grouped by weight."""
    weights = groupby(enumerate(outline.findings, start=1), key=lambda pair: pair[1].weight)
    found = [(weight.plural.capitalize(), list(each)) for weight, each in weights]
    return [Group(heading, each[0][1].minor, each) for heading, each in found]


def lines(finding: Finding, *, full: bool) -> list[tuple[str, str]]:
    """The labelled lines of `finding`. Unless `full`, its title stands for the problem."""
    said = [
        ("Problem", finding.problem if full or not finding.title else ""),
        ("Reading", finding.reading),
        ("Repair", finding.repair),
        ("Effect", finding.effect),
    ]
    return [(label, text) for label, text in said if text]


def theorems(outline: Outline) -> list[Theorem]:
    """What is left of each theorem of `outline`."""
    sources = Counter(s.source for s in outline.theorems)
    found = []
    for s in outline.theorems:
        alone = sources[s.source] == 1 and not _claims_left_out(s)
        states = {reading: _state(outline, s, reading) for reading in outline.readings}
        left = [(reading, _left(outline, s, reading, state)) for reading, state in states.items()]
        if "repaired" in states and not _is_touched_by_a_finding(outline, s):
            left[-1] = "repaired", "The same: no repair bears on it."
        found.append(Theorem(s.source if alone else f"{s.source} {s.claim}", s, left, states))
    return found


def _is_touched_by_a_finding(outline: Outline, theorem: Statement) -> bool:
    """Whether it, or a step that it rests on, has an erratum or a repaired version."""
    steps = [step for reading in outline.readings for step in outline.steps(theorem, reading)]
    return any(r.erratum or r.reading == "repaired" for s in (theorem, *steps) for r in s.results)


def _claims_left_out(theorem: Statement) -> list[str]:
    """The other claims for the same source of which some check was not run."""
    names = dict.fromkeys(other["claim"] for other in theorem.left_out)
    return [name for name in names if name != theorem.claim]


def _state(outline: Outline, theorem: Statement, reading: str) -> str:
    state = outline.state(theorem, reading)
    return "partly-proved" if state == "proved" and _claims_left_out(theorem) else state


def _proved(outline: Outline, theorem: Statement, reading: str) -> str:
    """The claim and its domain, and never the bare word: a claim may be one step of its theorem."""
    said = f"Its claim {theorem.claim} is proved {outline.domain(theorem, reading)}."
    return said + _wording(outline.proofs(theorem, reading)[0])


def _wording(result: Result) -> str:
    if not (statement := words.opening(result.statement)):
        return ""
    return f" That claim says: {statement}{'' if statement.endswith(('.', '…')) else '.'}"


def _partly_proved(outline: Outline, theorem: Statement, reading: str) -> str:
    results = outline.tested(theorem, reading)
    tested = any(result.verdict == "holds" and not result.proof for result in results)
    said = ["Partly proved, and otherwise tested." if tested else "Partly proved."]
    proved = next(result for result in results if result.proof)
    said.append(f"The proof is of its claim {theorem.claim}, {words.domains(results)}.{_wording(proved)}")
    if settings := facts.settings_left_out(results[0]):
        said.append(f"Settings not run: {'; '.join(settings)}.")
    if claims := _claims_left_out(theorem):
        said.append(f"Claims with checks not run: {_named(claims)}.")
    return " ".join(said)


def _left(outline: Outline, theorem: Statement, reading: str, state: str) -> str:
    if state == "proved":
        return _proved(outline, theorem, reading) + _support(outline, theorem, reading)
    if state == "partly-proved":
        return _partly_proved(outline, theorem, reading) + _support(outline, theorem, reading)
    if state in _OWN:
        return f"{_OWN[state]}.{_support(outline, theorem, reading)}"
    causes, refuted = [], [r for r in outline.tested(theorem, reading) if r.verdict == "refuted"]
    for number in outline.numbers(refuted):
        finding = outline.findings[number - 1]
        how = "in the reading of" if finding.reading else "by"
        slight = f" (a {finding.weight})" if finding.minor else ""
        causes.append(f"{how} finding {number}{slight}")
    return f"Refuted {words.listed(causes)}."


def _support(outline: Outline, theorem: Statement, reading: str) -> str:
    """How many steps are proved and how many tested, and which are neither."""
    steps, absent = outline.steps(theorem, reading), outline.absent(theorem, reading)
    states = [outline.state(step, reading) for step in steps]
    tested = [s for s, state in zip(steps, states, strict=True) if state in ("holds", "partly-proved")]
    scaled = sum(s.anchor in outline.scaled[reading] for s in tested)
    notes = _counted({"partly proved": states.count("partly-proved"), "with scaled constants alone": scaled})
    only = f"tested only ({', '.join(notes)})" if notes else "tested only"
    parts = [f"{states.count('proved') or 'none'} proved"]
    parts += _counted({only: len(tested), "with a minor slip": states.count("minor-slip")})
    for state, phrase in (pair for pair in _OPEN.items() if pair[0] in states):
        weak = [s.source or s.claim for s, its in zip(steps, states, strict=True) if its == state]
        parts.append(f"{len(weak)} {phrase} ({_named(list(dict.fromkeys(weak)))})")
    if absent:
        parts.append(f"{len(absent)} not in this report ({_named(absent)})")
    total = len(steps) + len(absent)
    said = f" It rests on {words.many(total, 'step')}: {', '.join(parts)}." if total else ""
    if circle := [s.source or s.claim for s in outline.circle(theorem, reading)]:
        said += (
            f" Its proof is circular: {words.listed(words.first(circle, words.MOST_LISTED))} use each other."
        )
    return said


def _named(names: list[str]) -> str:
    return ", ".join(words.first(names, words.MOST_LISTED))


def _counted(counts: dict[str, int]) -> list[str]:
    return [f"{count} {phrase}" for phrase, count in counts.items() if count]
