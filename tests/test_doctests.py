"""The examples in the docstrings of linrl and properties."""

import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("linrl", "properties")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_in_its_docstrings(module):
    failed, attempted = doctest.testmod(importlib.import_module(module), verbose=False)
    assert attempted, "it has an example that doctest does not find"
    assert not failed
