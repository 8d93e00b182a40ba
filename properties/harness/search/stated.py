"""Find the parts of a strategy's stated ranges that a check's instances did not reach.

Nothing here evaluates the claim. A choice is taken for the size that nearly always equalled it. A part
of its range counts only once an instance in it has been drawn, since a filter or a map may rule it out.
"""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import hypothesis
from hypothesis import strategies as st

from properties.harness._internals.drafting import drafting
from properties.harness.compare.coverage import Sizes, band_of, not_reached, sizes_of
from properties.harness.records import SizeRecord
from properties.harness.search.genes import Gene, Range, usual
from properties.harness.search.genome import Address, Expression, Genes, Genome
from properties.isolation.watchdog import beat

DRAWS, FEWEST_MATCHES = 24, 4
"""So many small instances are drawn, and a choice must be made in so many of them to get a name."""

MATCHING, MATCHING_FROM_BELOW = 0.8, 0.5
"""The least share of those in which it equals the size. One family of models may set its own d.

The second is for a size that never exceeds the choice, as a set's length falls short by its duplicates."""

LARGE_DRAWS = 4
"""With every size at its largest, to see the whole of a range that depends on other sizes."""

MOST_CHOICES = 100_000
"""Once the draws have made so many choices in all, no other is begun. The small ones have half."""


class _Sample(NamedTuple):
    """A draw, and its instance's sizes. It has none if the strategy gave no instance."""

    drawn: Expression
    sizes: Sizes

    def equates(self, address: Address, name: str) -> bool:
        """Whether the choice at that `address` was made, and is the size with that `name`."""
        return address in self.drawn.sizes and self.drawn.sizes[address].value == self.sizes.get(name)


def note_untried(strategy: st.SearchStrategy[Any], records: Mapping[str, SizeRecord], seed: int) -> None:
    """Give the `records` the ranges that the `strategy` states, and the parts that their bands leave out.

    The `seed` decides the draws.
    """

    @hypothesis.seed(seed)
    @hypothesis.settings(
        backend="hypothesis",
        max_examples=1,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(st.none())
    def within_a_test(_: None) -> None:
        _Survey(strategy, Random(seed), records).note()

    with warnings.catch_warnings():  # the search has shown those that concern the instances tried
        warnings.simplefilter("ignore")
        within_a_test()


class _Survey:
    def __init__(
        self, strategy: st.SearchStrategy[Any], random: Random, records: Mapping[str, SizeRecord]
    ) -> None:
        self._strategy, self._random, self._records, self._choices = strategy, random, records, 0
        self._small: list[_Sample] = []
        self._large: list[_Sample] = []

    def note(self) -> None:
        for number in range(DRAWS):
            if number == 2 * FEWEST_MATCHES and not any(each.drawn.sizes for each in self._small):
                return
            if (sample := self._draw({})).sizes:
                self._small.append(sample)
            if self._choices > MOST_CHOICES / 2:
                break
        for address, name in self._names():
            if name in self._records and (widest := self._widest(address, name)):
                _, low, high = widest.drawn.sizes[address]
                record, ends = self._records[name], [low, int(high)]
                lows = [each.drawn.sizes[address].low for each in self._small if each.equates(address, name)]
                known = [*record.get("stated", ()), *ends, *lows]  # it may begin at another size
                record["stated"] = [min(known), max(known)]
                parts = not_reached(list(_parts(*ends)), record["bands"])
                record["untried"] = sorted(
                    [*record.get("untried", ()), *self._given(parts, widest, address, name)]
                )

    def _draw(self, genes: Genes) -> _Sample:
        beat()
        drawn, sizes = Expression(Genome(genes, (_small,)), self._random), {}
        if self._choices < MOST_CHOICES:
            # A strategy that raises has no instance of that size to give.
            with suppress(Exception), drafting(drawn) as draw_from:
                sizes = sizes_of(draw_from(self._strategy), self._records)
        self._choices += len(drawn.used)
        return _Sample(drawn, sizes)

    def _names(self) -> Iterator[tuple[Address, str]]:
        for address in dict.fromkeys(address for each in self._small for address in each.drawn.sizes):
            made = [each for each in self._small if address in each.drawn.sizes]
            matches = Counter(name for each in made for name in each.sizes if each.equates(address, name))
            for name, count in matches.most_common(1):
                values = {each.sizes[name] for each in made if each.equates(address, name)}
                below = all(each.sizes.get(name, 0) <= each.drawn.sizes[address].value for each in made)
                share = MATCHING_FROM_BELOW if below else MATCHING
                if count >= max(FEWEST_MATCHES, share * len(made)) and len(values) > 1:
                    yield address, name

    def _widest(self, address: Address, name: str) -> _Sample | None:
        """A draw that states the whole of this choice's range. None if no end of it can be told."""
        samples = [each for each in self._small if each.equates(address, name)]
        if len({each.drawn.sizes[address].high for each in samples}) > 1:
            self._large = self._large or [self._draw(_largest(s.drawn)) for s in samples[:LARGE_DRAWS]]
            samples = [each for each in self._large if each.equates(address, name)]
            if any(each.drawn.used[a].range.cut for each in samples for a in each.drawn.sizes):
                return None
        highs = [each.drawn.sizes[address].high for each in samples]
        if not highs or highs.count(max(highs)) < 2 or max(highs) == float("inf"):
            return None
        return samples[highs.index(max(highs))]

    def _given(
        self, parts: Sequence[list[int]], sample: _Sample, address: Address, name: str
    ) -> list[list[int]]:
        """As much of the `parts` as the strategy gives, or would give but for the search's own limits."""
        gene, stated = sample.drawn.used[address], sample.drawn.sizes[address]
        draws: dict[Gene, _Sample] = {}
        given = []
        for low, high in reversed(parts):
            wanted = gene.at(gene.range.high if high == stated.high else gene.value + high - stated.value)
            if wanted not in draws:
                draws[wanted] = self._draw(sample.drawn.used | {address: wanted})
            drawn, sizes = draws[wanted]
            longest = min(high, gene.range.high) if gene.range.cut else high
            if sizes.get(name) == longest or drawn.too_large or drawn.crowded:
                given.append([low, high])
            elif low <= sizes.get(name, -1) < high:
                given.append([low, sizes[name]])
        return given


def _small(span: Range, random: Random) -> float:
    """Small sizes are quick to draw, and tell the choices apart as well as large ones."""
    return span.low + random.randint(0, int(min(span.width, 3))) if span.size else usual(span, random)


def _largest(drawn: Expression) -> Genes:
    return {a: gene.at(gene.range.high) if a in drawn.sizes else gene for a, gene in drawn.used.items()}


def _parts(low: int, high: int) -> Iterator[list[int]]:
    """The range, cut at the ends of the bands."""
    while low <= high:
        end = min(band_of(low)[1], high)
        yield [low, end]
        low = end + 1
