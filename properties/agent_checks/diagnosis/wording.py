"""Put a diagnosis into words. Those about actions, or about zeros, rest on an experiment made here."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from properties.agent_checks.conformance.criteria import TIE
from properties.agent_checks.conformance.recording import Record
from properties.agent_checks.conformance.scenarios import Scenario, rotated
from properties.agent_checks.diagnosis.hypotheses import Hypothesis

PARTS = ("mean", "bonus", "clip", "target")

_SPOILS = dict.fromkeys(("β", "sign"), ("bonus",)) | dict.fromkeys(("gram", "λ", "late"), ("mean", "bonus"))


class Diagnosis(NamedTuple):
    """`lines` name lines of the pseudocode, and `parts` the parts of Q that depart from it."""

    text: str
    lines: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    named: bool = True  # rather than only located
    own_constants: bool = False  # β or λ is not the task's, in no known way
    looks_ahead: bool = False  # a fault is named in the use of the next step's values


def worded(hypotheses: list[Hypothesis], departing: list[str], notes: dict[str, str]) -> Diagnosis | None:
    """A fault is named if each hypothesis has it, and the unknown faults in `departing` could not mimic it.

    `notes` are further sentences, by the part that they are about.
    """
    each = [hypothesis.names() for hypothesis in hypotheses]
    names = {text: kind for text, kind in each[0].items() if all(text in other for other in each)}
    rivals = [] if departing else [{t: kind for t, kind in other.items() if t not in names} for other in each]
    mimicked = {*departing, *["target"] * ("mean" in departing)}
    names = {text: kind for text, kind in names.items() if kind.part not in mimicked}
    departing, texts = list(dict.fromkeys(departing)), [*names, *notes.values()]
    if any(rivals) and len(rivals) <= 3:
        texts.append("One of these fits: " + " Or: ".join(" ".join(rival) for rival in rivals))
        names |= {text: kind for rival in rivals for text, kind in rival.items()}
    elif any(rivals):
        departing = list(_spoilt(kind.part for rival in rivals for kind in rival.values()))
    if departing:
        lead = "A further fault, of no known kind," if texts else "The fault is of no known kind. It"
        texts.append(f"{lead} lies in the {' and the '.join(departing)}.")
    lines = [kind.line for kind in names.values()]
    lines += [{"λ": "prior", "target": "targets"}.get(part, "values") for part in [*notes, *departing]]
    parts = _spoilt([*(kind.part for kind in names.values()), *notes, *" ".join(departing).split()])
    numbers = hypotheses[0].numbers
    ahead = any(kind.part == "target" and abs(numbers.get(kind, 1)) > 1e-4 for kind in names.values())
    named, own = bool(names or notes), bool(notes.keys() & {"β", "λ"})
    return Diagnosis(" ".join(texts), tuple(lines), parts, named, own, ahead) if texts else None


def _spoilt(parts: Iterable[str]) -> tuple[str, ...]:
    found = {each for part in parts for each in _SPOILS.get(part, (part,))}
    return tuple(part for part in PARTS if part in found)


def name_choice(records: list[Record], reseeded: list[Record]) -> Diagnosis | None:
    """Why actions are not greedy. `reseeded` are the same scenarios with another `task.seed`."""
    taken, best, worst, tied = map(np.concatenate, zip(*map(_greediness, records), strict=True))
    wrong = taken < best - TIE * (1 + np.abs(best))
    if wrong.sum() < 5:
        return None
    if (taken == worst).all():
        return Diagnosis("The agent takes the action of the lowest value, not the highest.", ("acting",))
    if tied[wrong].all() and (~tied).sum() >= 100:
        return Diagnosis(
            "The tie-break is not greedy: it goes wrong only where the best value is shared.", ("acting",)
        )
    random = any(not np.array_equal(a.actions, b.actions) for a, b in zip(records, reseeded, strict=False))
    if random and (wrong & ~tied & (best - taken > 0.1)).sum() >= 5 and _strays_evenly(records):
        share = f"{wrong.mean():.1%} of its actions are not greedy, and they change with task.seed"
        return Diagnosis(f"The agent explores at random, as ε-greedy does: {share}.", ("acting",))
    return None


def _strays_evenly(records: list[Record]) -> bool:
    """Whether a worse action is as likely to be taken whatever its index and its gap, as under ε-greedy."""
    parts = []
    for record in records:
        rows = record.choices
        gaps = rows.max(axis=-1, keepdims=True) - rows
        k, h, a = np.nonzero(gaps > TIE * (1 + np.abs(rows)))
        parts.append((a, gaps[k, h, a], record.actions[k, h] == a, np.full(len(a), 1 / rows.shape[-1])))
    action, gap, taken, chance = map(np.concatenate, zip(*parts, strict=True))
    for group in (action, gap > np.median(gap)):
        seen, expected = np.bincount(group, taken), np.bincount(group, chance) * taken.sum() / chance.sum()
        if (np.abs(seen - expected) > 1 + 4 * np.sqrt(expected)).any():
            return False
    return True


def _greediness(record: Record) -> tuple[np.ndarray, ...]:
    """For each step played: the action's value, the best, the worst, and whether the best is shared."""
    rows = record.choices.reshape(record.actions.size, -1)
    taken, best = rows[np.arange(len(rows)), record.actions.ravel()], rows.max(axis=1)
    return taken, best, rows.min(axis=1), np.isclose(rows, best[:, None], TIE, TIE).sum(axis=1) > 1


def name_trigger(scenario: Scenario, fails: Callable[[Scenario], bool]) -> Diagnosis | None:
    """Whether exact zeros are to blame: the failure goes away when features move by a thousandth."""
    nudged = replace(scenario, model=rotated(scenario.model, 1e-3))
    text = "It goes wrong when a feature is exactly 0, and not when the features move by 0.001."
    blamed = not scenario.model.features.all() and fails(scenario) and not fails(nudged)
    return Diagnosis(text) if blamed else None
