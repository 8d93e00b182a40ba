"""Fold claims over streams: each stream is played once for all who read it, and like streams in lockstep."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from properties.harness.compare.checkpoints import Bookmark, Paused, digest
from properties.harness.compare.stream import DiscardedError, Member, Place, Stream, Stretch
from properties.harness.compare.totals import Tally
from properties.isolation.watchdog import Hung


@dataclass(eq=False)
class Fold(BaseException):
    """One claim on one realisation. `read` adds a block to the tally, which ends as the bookmark's outcome.

    Raising a fold hands it to whoever can share its pass. Hypothesis lets that through.
    """

    stream: Stream
    seed: int | None
    bookmark: Bookmark
    read: Callable[[Stretch, Tally], None]

    @property
    def state(self) -> dict[str, Any]:
        return self.bookmark.state

    @property
    def position(self) -> int:
        return self.state.setdefault("tally", Tally()).episodes

    @property
    def open(self) -> bool:
        return "outcome" not in self.state

    def finish(self) -> None:
        self.bookmark.finish(self.state["tally"])


Readers = list[Fold]
"""The folds of one realisation, which have come equally far."""


def play_alone(fold: Fold) -> None:
    _play([[fold]])


def play_together(folds: Sequence[Fold]) -> None:
    """As `play_alone` of each, to the last bit. Where anything goes wrong, folds are left open for that."""
    passes: dict[Hashable, Readers] = defaultdict(list)
    for fold in folds:
        apart = fold.position and "common" not in fold.state and fold  # it was begun alone
        passes[digest(fold.stream, not fold.stream.certain and fold.seed), fold.position, apart].append(fold)
    kinds: dict[Hashable, list[Readers]] = defaultdict(list)
    for readers in sorted(passes.values(), key=lambda readers: -readers[0].stream.work):
        kinds[readers[0].stream.kin or readers[0], readers[0].position].append(readers)
    packs = []
    for alike in kinds.values():
        lanes = alike[0][0].stream.lanes
        packs += [alike[start : start + lanes] for start in range(0, len(alike), lanes)]
    for done, pack in enumerate(sorted(packs, key=lambda pack: -pack[0][0].position)):
        try:
            _play(pack)
        except Paused as pause:
            raise Paused((done + pause.share) / len(packs)) from None
        except Hung:
            return
        except (Exception, SystemExit):
            continue


def _play(pack: list[Readers]) -> None:
    members, folds = list(map(_member, pack)), [fold for readers in pack for fold in readers]
    stream, seed, place = members[0]
    try:
        for blocks in stream.together(members) if pack[1:] else zip(stream.blocks(seed, place)):
            for readers, block in zip(pack, blocks, strict=True):
                for fold in (fold for fold in readers if fold.open):
                    own = stream.reader(block, fold.state["carried"]) if readers[1:] else block
                    fold.read(own, fold.state["tally"])
                    if fold.state["tally"].violation or block.final:
                        fold.finish()
            if not any(fold.open for fold in folds):
                return
            if place.save and any(fold.open and fold.bookmark.due for fold in folds):
                _pause(pack, members)
    except DiscardedError:
        if folds[1:]:
            raise
        folds[0].state["tally"].discarded += 1
    for fold in (fold for fold in folds if fold.open):
        fold.finish()


def _member(readers: Readers) -> Member:
    """What a block carries for all its readers is kept in `common`, and a claim's own sums in `carried`."""
    first = readers[0].state
    for fold in readers:
        fold.state.setdefault("tally", Tally())
        fold.state.setdefault("carried", {})
    if readers[1:]:
        carried = first.get("common", {})
        for fold in readers:
            fold.state["common"] = carried
    else:
        carried = first["carried"] = first.pop("common", {}) | first["carried"]
    return Member(readers[0].stream, readers[0].seed, Place(carried, first.get("engine")))


def _pause(pack: list[Readers], members: list[Member]) -> None:
    kept = [
        fold.bookmark.keep(engine=place.save())
        for readers, (_, _, place) in zip(pack, members, strict=True)
        for fold in readers
        if fold.open and place.save
    ]
    if all(kept):
        raise Paused(min(member.place.share for member in members))
