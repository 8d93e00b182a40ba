"""From format 1 of report.json to format 2, keeping the labels that the report had.

Format 1 had no fields for scope or severity, and took them from how names and titles were worded. Those rules
live here alone.
"""

from collections import defaultdict
from typing import Any

Json = dict[str, Any]

FIRST_PAPER = (
    "He, Zhou and Gu (2021), Logarithmic Regret for Reinforcement Learning with Linear Function Approximation"
)
"""In an audit whose results have no `paper` key, every built-in claim is from this one."""

_WHOLE_NAMES = ("all sizes", "all reals")
_PART_NAMES = ("fixed sizes", "one step")


def report_from_format_1(report: Json) -> Json:
    """A copy of the data `report` in format 2."""
    results = [result_from_format_1(result) for result in report["results"]]
    statements = defaultdict(list)
    for result in results:
        file = result.get("file")
        result.setdefault("paper", None if file or report.get("agent") else FIRST_PAPER)
        statements[result["claim"], result["source"], result["paper"], file, result["reading"]].append(result)
    for settings in statements.values():
        _keep_label(settings)
    return report | {"format": 2, "results": results}


def result_from_format_1(result: Json) -> Json:
    """A copy of `result` with the scope and the severity that its wording stood for."""
    name, scope = result.get("regime", ""), None
    if name.startswith(_PART_NAMES):
        scope = "part"
    elif name.startswith(_WHOLE_NAMES) and result["constants"] != "scaled":
        scope = "whole"
    if erratum := result.get("erratum"):
        described = bool(erratum.get("title") or erratum.get("effect"))
        erratum = erratum | {
            "minor": described and not erratum.get("substantive"),
            "harmless": erratum.get("effect", "").startswith("None"),
        }
    return result | {"scope": scope, "erratum": erratum}


def _keep_label(settings: list[Json]) -> None:
    """Mend the scopes of one statement, in the two cases where the formats draw different conclusions."""
    proved = [each for each in settings if each.get("proof") and not _is_part(each)]
    unproved = [each for each in settings if not each.get("proof")]
    if any(each["verdict"] == "inconclusive" for each in settings):
        # In format 1 not even a proof of the whole outweighed an inconclusive test.
        for each in proved:
            each["scope"] = None
    elif unproved and all(_is_part(each) or each["verdict"] == "not-applicable" for each in unproved):
        # In format 1 a part needed no proof, since the other settings were taken to cover it.
        for each in proved:
            each["scope"] = "whole"


def _is_part(result: Json) -> bool:
    return result["scope"] == "part" or result["constants"] == "scaled"
