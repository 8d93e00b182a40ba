"""Find two mistakes in a claim about runs, by applying it to a shorter version of a run.

Either would give a wrong verdict: an answer that depends on where a block of episodes ends, and arrays that
numpy has broadcast so that each episode meets every other.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from properties.harness.compare import mistakes
from properties.harness.compare.stream import Stretch, by_episode
from properties.harness.declare.comparison import ClaimError, Comparison, leading, noting
from properties.isolation.watchdog import Hung
from properties.runs.slicing import SlicedError, Watched

CLOSE = 1e-6
"""Sides agree if they differ by at most this share of the largest. Sums may be taken in another order."""

BLOCK_BOUND = (
    "the claim's answer depends on where a block of episodes ends, and this run comes in blocks. "
    "Take sums, maxima and the like over episodes with `e.so_far`, `e.before`, `e.max_so_far`, "
    "`e.min_so_far` or `e.all_so_far`, or use runs that are short enough to be seen whole"
)

SLICED = (
    "the claim slices its arrays at an episode's index, but this run comes in blocks, and each is indexed "
    "from 0. Pick episodes by `e.k`, as in `given=e.k > 1000` or `e.so_far(name, terms * (e.k > 1000))`"
)

Rehearsal = Iterable[Stretch]
"""The blocks of a shorter run, played as they are asked for. No other axis is as long as the whole run."""

Blocks = list[tuple[int, list[Comparison]]]
"""For each block, its number of episodes and what the claim says of it."""


def require_same_in_blocks(function: Callable[..., Any], run: Rehearsal, *cuts: Rehearsal) -> bool:
    """Raise `ClaimError` if the claim's `function` says one thing of a `run` in one block, and another of
    the same run in any of these `cuts`.

    Returns False if the claim's answers could not be compared.
    """
    if (whole := _said(function, run)) is None:
        return False
    ((episodes, at_once),) = whole
    compared = True
    for cut in (_said(function, each) for each in cuts):
        if cut is None or len(cut[-1][1]) != len(at_once):
            compared = False
        elif not all(_same(once, episodes, cut, number) for number, once in enumerate(at_once)):
            raise ClaimError(BLOCK_BOUND)
    return compared


def _same(once: Comparison, episodes: int, cut: Blocks, number: int) -> bool:
    """Whether a comparison about so many `episodes` at `once` is what the one with its `number` in each
    block amounts to. It may be about each episode, the whole run so far, or the worst of a block.
    """
    tail, last = cut[-1][0], cut[-1][1][number]
    if by_episode(once, episodes) and by_episode(last, tail):
        return _agree([part[-tail:] for part in _parts(once)], _parts(last))
    if _agree(_parts(once), _parts(last)):
        return True
    blocks = [said[number] for _, said in cut if number < len(said)]
    if _parts(once)[2].any():  # a block whose hypothesis fails is not compared
        blocks = [each for each in blocks if _parts(each)[2].any()]
    return bool(np.isclose(_excess(once), max(map(_excess, blocks), default=-np.inf), CLOSE, CLOSE))


def require_unsliced(function: Callable[..., Any], run: Rehearsal) -> bool:
    """Raise `ClaimError` if the claim's `function` slices the episodes of a short `run` beyond their end.

    Returns False if the claim crashes while it is watched, since it might have sliced them later.
    """
    try:
        return _said(lambda block: function(Watched(block, block.last - block.first + 1)), run) is not None
    except SlicedError:
        raise ClaimError(SLICED) from None


def require_aligned(function: Callable[..., Any], run: Rehearsal) -> None:
    """Raise `ClaimError` if the claim's `function` pairs the episodes of a `run` without seeming to mean it.

    It means it if it names the axes, or has a hypothesis about pairs.
    """
    for episodes, said in _said(function, run) or []:
        for c in said:
            shape = _parts(c)[0].shape
            if shape.count(episodes) > 1 and not c.axes and np.shape(c.given).count(episodes) < 2:
                shown = ", ".join("n" if size == episodes else str(size) for size in shape)
                raise ClaimError(
                    f"a comparison has shape ({shown}) for n episodes, so it compares each episode with "
                    "every other. Line up the arrays' axes, as in `e.rewards[:, 0]` or `e.counts[:, 0, 0]`. "
                    'If pairs of episodes are meant, name the axes, as in axes="i j"'
                )


def _said(function: Callable[..., Any], run: Rehearsal) -> Blocks | None:
    """None if the claim fails on so short a run: what it does on the real one is judged there."""
    blocks = []
    try:
        for block in run:
            with noting(), np.errstate(all="ignore"):
                said = [item for item in mistakes.items(function(block)) if isinstance(item, Comparison)]
            for c in said:
                _parts(c)
            blocks.append((block.last - block.first + 1, said))
    except (Hung, SlicedError):
        raise
    except Exception:
        return None
    return blocks


def _parts(c: Comparison) -> list[np.ndarray]:
    """The sides and the hypothesis, in one shape."""
    left, right = np.broadcast_arrays(np.asarray(c.left, dtype=float), np.asarray(c.right, dtype=float))
    return [left, right, leading(c.given, left.shape).astype(bool)]


@np.errstate(all="ignore")
def _agree(one: list[np.ndarray], other: list[np.ndarray]) -> bool:
    """Rounding may decide the hypothesis of one episode.

    The sides must agree where the hypothesis is false too, since so short a run may never meet it.
    """
    if one[0].shape != other[0].shape:
        return False
    if len(np.unique(np.atleast_1d(one[2] != other[2]).nonzero()[0])) > 1:
        return False
    sides = np.array([*one[:2], *other[:2]])
    size = np.abs(sides[np.isfinite(sides)]).max(initial=1)
    return np.allclose(sides[:2], sides[2:], 0, CLOSE * size, equal_nan=True)


@np.errstate(all="ignore")
def _excess(c: Comparison) -> float:
    """By how much the conclusion fails at its worst entry. It is negative if it holds."""
    left, right, _ = _parts(c)
    excess = {"≥": right - left, "=": np.abs(left - right)}.get(c.relation, left - right)
    return float(np.fmax.reduce(np.ravel(excess), initial=-np.inf))
