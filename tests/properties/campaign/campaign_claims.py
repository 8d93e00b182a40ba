"""Claims for the campaign tests: quick ones, a false one, and runs long enough to be checkpointed."""

from hypothesis import strategies as st

from properties.harness import Figure, Setting, at_most, claim
from properties.papers.he_zhou_gu_2021.shared.algorithm_1 import twin_actions
from properties.papers.he_zhou_gu_2021.shared.algorithm_2 import gamble
from properties.runs import Run, runs
from properties.strategies import mixture_mdps

LONG = [
    Setting(st.builds(Run, st.just(model), st.just(3_000_000), beta=st.just(9.0)), name, costly=True)
    for name, model in {"linear": twin_actions().model, "mixture": gamble(3)}.items()
]


@claim("long", over=LONG, failure_probability=0.05)
def long(x):
    """Regret is at most KH. The figures depend on every episode, so they show a run that resumed wrongly."""
    regret = x.so_far("regret", x.regret)
    yield at_most(regret, x.k * x.horizon)
    yield Figure("regret", regret[-1])
    yield Figure("widths", x.so_far("widths", x.taken(x.widths).sum(axis=1))[-1])
    yield Figure("states", x.so_far("states", x.states.sum(axis=1))[-1])


@claim("short", over=runs(mixture_mdps(), beta=1.0))
def short(x):
    """No episode costs more than H."""
    return at_most(x.regret, x.horizon)


@claim("false", over=st.integers(0, 100))
def false(n):
    """No number exceeds 10."""
    return at_most(n, 10)
