"""The experiments that the paper lacks. Each maps a seed and a profile to a figure of the report."""

from collections.abc import Callable

from properties.harness.records import ExperimentFigure

from .clip import leaving_the_clip
from .gap import regret_against_gap
from .radius import radius_needed
from .regret import paper_regret, scaled_regret

__all__ = ["EXPERIMENTS"]

EXPERIMENTS: dict[str, Callable[[int, str], ExperimentFigure]] = {
    "regret-paper": paper_regret,
    "regret-scaled": scaled_regret,
    "regret-gap": regret_against_gap,
    "radius-needed": radius_needed,
    "leaving-the-clip": leaving_the_clip,
}
