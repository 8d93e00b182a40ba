"""The field's standard inequalities, which any paper may use: `uses=[lemmas.simulation]`.

Each claim of each module here is an attribute, under its function's name. `LEMMAS` holds them all.
"""

from importlib import import_module
from pkgutil import iter_modules

from properties.harness import claims_of
from properties.harness.declare.claim import Claim

LEMMAS = claims_of(*(import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)))
_NAMED = {lemma.function.__name__: lemma for lemma in LEMMAS}

__all__ = ["LEMMAS", *_NAMED]


def __getattr__(name: str) -> Claim:
    if name not in _NAMED:
        raise AttributeError(f"no standard lemma is called {name!r}; there are {', '.join(sorted(_NAMED))}")
    return _NAMED[name]
