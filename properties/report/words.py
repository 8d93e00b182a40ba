"""The phrases that every rendering of a report shares."""

import re
from collections import Counter

from properties.harness.results import phrases
from properties.harness.results.phrases import count, many, needed, number, standing, title, verdict
from properties.harness.results.result import Result
from properties.report.document import UNSETTLED, AgentOutcome, Report

__all__ = ["count", "many", "needed", "number", "standing", "title", "verdict"]

MARKS = {**phrases.MARKS, "minor-slip": "✎", "untested": "·"}

SCRIPT = re.compile(r"(?<=\S)([_^])(?:\{([^{}]+)\}|\(([^()]+)\)|((?:min|max|[^\W_])(?![a-z])))")
"""A superscript or subscript in plain text: V^k, gap_min, x^(d−1)."""

MEASURES = (
    "Informative comparisons are those that no trivial bound settles. Tightness is the closest approach of "
    'two positive sides, as a ratio: 1 is equality, and a claim that holds with less than 0.1 is "loose". '
    "Where a side is not positive, the margin is the least room between the sides, negative for a violation. "
    "A rate is a confidence bound on the probability of failure, and a mean estimates an expectation."
)

VERDICTS = (
    '"Proved" means that a solver settled the claim on all of its stated domain, and "partly proved" that '
    'this domain is a part of the statement. "Holds" means tested only: no counterexample was found in what '
    'was tried. A "vacuous" check could not have failed, and an "inconclusive" one had too little evidence.'
)

MOST_LISTED = 60
"""Statements in one sentence. In a long chain of `uses`, each would otherwise list all the others."""

COLUMNS = (
    "Source",
    "Claim",
    "Reading",
    "Setting",
    "Verdict",
    "Tried",
    "Episodes",
    "Informative",
    "Tightness",
)


def regime(result: Result) -> str:
    parts = (result.agent, result.regime, "scaled" if result.constants == "scaled" else "")
    return ", ".join(part for part in parts if part)


def row(r: Result) -> list[str]:
    """The cells under COLUMNS, but for the last."""
    effort = count(r.examples), count(r.episodes) if r.episodes else "", count(r.informative)
    return [r.source, r.claim, r.reading, regime(r), verdict(r), *effort]


def domains(results: list[Result]) -> str:
    """Where these results are proved: "for real x ≥ 0; only at H = 3"."""
    found = dict.fromkeys(f"for {result.proof['domain']}" for result in results if result.proof)
    return ", and ".join(found)


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def first(items: list[str], most: int | None) -> list[str]:
    """The first `most` and then "5 more", unless that would save nothing."""
    return items if not most or len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"]


def opening(text: str, room: int = 220) -> str:
    """As many of the first sentences as fit in `room` characters, or else of the first words."""
    if len(text) <= room:
        return text
    end = text.rfind(". ", 0, max(room, 0) + 1)
    return text[: end + 1] if end > 0 else text[: max(room, 20)].rsplit(" ", 1)[0].rstrip(",") + "…"


def reservation(report: Report) -> str:
    """The end of any sentence which says that all is well."""
    counts = [f"{report.counts[name]} {name}" for name in UNSETTLED if name in report.counts]
    settle = "check settles" if len(report.unsettled) == 1 else "checks settle"
    return f", but {' and '.join(counts)} {settle} nothing" if counts else ""


def totals(report: Report) -> str:
    if not report.results:
        return "Nothing was checked."
    each = Counter(map(standing, report.results))
    counts = ", ".join(f"{each[name]} {name.replace('-proved', ' proved')}" for name in MARKS if each[name])
    surprises = len(report.unexpected)
    outcome = f"{surprises} unexpected" if surprises else f"Nothing unexpected{reservation(report)}"
    return f"{many(len(report.results), 'check')}: {counts}. {outcome}."


def agent_standing(agent: AgentOutcome) -> str:
    """The verdict of `linrl check`, as a claim's would be."""
    if agent.get("verdict") == "inconclusive":
        return "inconclusive"
    return "holds" if agent["passed"] else "refuted"


def agent_lines(agent: AgentOutcome) -> list[tuple[str, str]]:
    """What `linrl check` found, as labelled lines. The first is the verdict."""
    algorithm, lemmas_only = agent["algorithm"].upper(), agent["mode"] == "lemmas only"
    standard = f"what the analysis of {algorithm} needs" if lemmas_only else f"the pseudocode of {algorithm}"
    name, constants = agent["name"], agent.get("constants") or {}
    verdicts = {
        "holds": ("Passed", f"{name} meets {standard}, in all that was tried"),
        "refuted": ("Faulty", f"{name} does not meet {standard}"),
        "inconclusive": ("Inconclusive", f"{name} showed no fault, but too little was checked for a pass"),
    }
    lines = [
        verdicts[agent_standing(agent)],
        ("Diagnosis", agent["diagnosis"]),
        ("Departs in", listed([f"the {part}" for part in agent.get("parts", [])])),
        ("Hint", agent.get("hint")),
        ("First failure", agent["failure"]),
        ("Where", agent["line"]),
        ("Smallest task", agent["scenario"]),
        ("Traceback", agent["traceback"]),
        ("Variant", agent["variant"]),
        ("Its β", constants.get("beta", {}).get("text")),
        ("Its λ", constants.get("ridge", {}).get("text")),
        ("Not checked", "; ".join(agent.get("unchecked", []))),
        ("Warning", agent["warning"]),
        (
            "No time for",
            "; ".join(agent["skipped"]) + ". Give it a larger --budget." * bool(agent["skipped"]),
        ),
    ]
    return [(label, text) for label, text in lines if text]


def origins(results: list[Result]) -> list[str]:
    """The papers, and the files of the claims that are in none."""
    return list(dict.fromkeys(filter(None, (result.paper or result.file for result in results))))


def heading(report: Report) -> str:
    if report.agent:
        return f"Check of {report.agent['name']}"
    subject = f"the agent {report.player}" if report.player else listed(origins(report.results))
    return f"Audit of {subject}" if subject else "Audit"


def scope(report: Report) -> str:
    """What an audit of an agent does and does not show."""
    claims = listed(origins(report.results)) or "linrl"
    meaning = "A refutation in a run that it played is about this agent alone"
    return f"The agent was tested on the claims of {claims}. {meaning}." if report.player else ""


def provenance(report: Report) -> list[tuple[str, str]]:
    lines = [("To repeat", report.command), ("Seed", str(report.seed)), ("Profile", report.profile)]
    lines += [("Finished", report.created), ("Versions", ", ".join(map(" ".join, report.versions.items())))]
    return [(label, text) for label, text in (*lines, *(("Note", note) for note in report.notes)) if text]
