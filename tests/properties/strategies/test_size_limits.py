"""Sizes that would fill the memory are refused when the strategy is made."""

import tracemalloc

import pytest

from linrl import InputError
from properties import strategies

EPISODIC = [
    *("tabular_mdps", "deterministic_mdps", "simplex_mdps", "signed_mdps", "low_rank_mdps"),
    *("linear_mdps", "large_measure_mdps", "mixture_mdps"),
]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        *[(name, {"states": 6000}) for name in [*EPISODIC, "discounted_mdps"]],
        *[(name, {size: (2, 10**30)}) for name in EPISODIC for size in ("states", "actions", "horizon")],
        ("tabular_mdps", {"states": 1, "actions": 1, "horizon": 10**7}),
        ("simplex_mdps", {"states": 2, "actions": 10**4, "dimension": 10**4}),
        ("mixture_mdps", {"states": 300, "dimension": 1000}),
        ("hard_instances", {"horizon": 1000}),
        ("hard_instances", {"dimension": 18}),
        ("hard_instances", {"dimension": 10**12}),
        ("linear_bandits", {"arms": 10**9}),
        ("linear_bandits", {"dimension": (1, 10**9)}),
        ("feature_sequences", {"length": 10**5, "dimension": 10**4}),
        ("adaptive_features", {"length": 10**9}),
        ("adaptive_features", {"dimension": 10**5}),
    ],
)
def test_a_size_past_the_limits_is_refused_before_anything_is_allocated(name, sizes):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"too large to draw: .* the limit is .*`{list(sizes)[-1]}`"):
            getattr(strategies, name)(**sizes)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "size", "largest"),
    [
        *[(name, "states", 1182) for name in EPISODIC],
        ("discounted_mdps", "states", 2364),
        ("hard_instances", "horizon", 100),
        ("hard_instances", "dimension", 15),
        ("linear_bandits", "arms", 2**20),
        ("feature_sequences", "length", 2**20),
        ("adaptive_features", "dimension", 4096),
    ],
)
def test_the_limits_are_where_the_manual_puts_them(name, size, largest):
    getattr(strategies, name)(**{size: largest})
    with pytest.raises(InputError, match="too large to draw"):
        getattr(strategies, name)(**{size: largest + 1})


def test_a_dimension_that_the_other_sizes_cap_counts_as_capped():
    assert not strategies.linear_mdps(dimension=(1, 10**12)).is_empty
