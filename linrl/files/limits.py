"""The largest models that are read. Every reader asks here before it allocates."""

from linrl.errors import InputError

ENTRIES = 2**27
"""The most numbers in one array: 1 GiB of float64, which holds 5,000 states with 5 actions."""

VALUES = 2**25
"""The most entries in an (H,S,A) table, of which the planner keeps several."""

HORIZON = 10**6

UNPACKED_BYTES = 2**31
"""The most that the arrays of one file may unpack to."""


def require_size(states: int, actions: int, horizon: int | None, *, stationary: bool = True) -> None:
    """Refuse a model whose `states`, `actions` and `horizon` are past the limits.

    `stationary` transitions are stored once, and others for each step.
    """
    states, actions, steps = int(states), int(actions), int(horizon or 1)
    if steps > HORIZON:
        raise InputError(f"the horizon {steps} is too long: the limit is {HORIZON:,}")
    sizes = f"S={states:,}, A={actions:,}"
    stored, layers = (sizes, 1) if stationary else (f"H={steps:,}, {sizes}", steps)
    require_entries(f"the transition array for {stored}", layers * states * actions * states)
    require_entries(f"the value table for H={steps:,}, {sizes}", steps * states * actions, VALUES)


def require_entries(what: str, entries: int, limit: int = ENTRIES) -> None:
    """Refuse an array with more `entries` than `limit`. The error says `what` it is."""
    if entries > limit:
        raise InputError(f"{what} is too large: it has {entries:,} entries, and the limit is {limit:,}")


def require_unpacked(size: int) -> None:
    """Refuse an archive whose unpacked `size`, in bytes, is past the limit."""
    if size > UNPACKED_BYTES:
        raise InputError(f"the file is too large: it unpacks to over the limit of {UNPACKED_BYTES >> 30} GiB")
