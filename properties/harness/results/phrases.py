"""Numbers and verdicts as people read them."""

from properties.harness.records import RateSummary
from properties.harness.results.fields import ResultFields

MARKS = {
    "proved": "✓",
    "partly-proved": "◐",
    "holds": "✓",
    "refuted": "✗",
    "vacuous": "○",
    "inconclusive": "?",
    "not-applicable": "–",
    "error": "!",
}


def standing(result: ResultFields) -> str:
    """The verdict as people see it, which tells proved from tested."""
    if not result.has_proof:
        return result.verdict
    return "partly-proved" if result.is_part else "proved"


def verdict(result: ResultFields) -> str:
    state = standing(result)
    return f"{MARKS[state]} {state.replace('-proved', ' proved')}"


def title(result: ResultFields) -> str:
    """Such as "Lemma 2, optimism (MyAgent, repaired, long run)"."""
    details = ", ".join(part for part in (result.agent, result.reading, result.regime) if part)
    return f"{result.source}{', ' if result.source else ''}{result.claim} ({details})"


def count(number: float) -> str:
    """A count to about three digits: 950, 12.3k, 4.10M."""
    if number >= 0.9995e12:
        return f"{number:.3g}"
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size * 0.9995:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.0f}"


def many(total: int, noun: str) -> str:
    return f"{count(total) if total >= 10**5 else f'{total:,}'} {noun}{'' if total == 1 else 's'}"


def number(value: float, precision: int = 3) -> str:
    """Whole numbers below a million in full, and powers of ten as they are printed: 4.69 × 10⁻⁸."""
    whole = abs(value) < 1e6 and (value == round(value) or abs(value) >= 10**precision)
    plain = f"{round(value):,}" if whole else f"{value:.{precision}g}"
    digits, _, power = plain.replace("-", "−", value < 0).partition("e")
    if not power:
        return digits
    raised = "10" + str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return raised if digits == "1" else f"{digits} × {raised}"


def needed(trials: RateSummary) -> str:
    total = trials.get("needed")
    return f"about {many(total, 'trial')} would settle it" if total else ""
