"""Convert values from the rewards in [0, 1] that agents see back to the units of the user's model."""

import math
from typing import TYPE_CHECKING

from linrl import InputError

if TYPE_CHECKING:
    from linrl.files import Imported


def value(imported: "Imported", rescaled: float) -> float:
    """The `rescaled` return of a whole episode, in the units of the model that was `imported`."""
    return _finite(imported.model.horizon * imported.reward_offset + difference(imported, rescaled))


def difference(imported: "Imported", rescaled: float) -> float:
    """A `rescaled` gap or regret, in the units of the model that was `imported`. The offset cancels."""
    return _finite(imported.reward_scale * float(rescaled))


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise InputError("the rewards are so large that their sum overflows: use larger units")
    return number
