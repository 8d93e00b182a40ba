"""Every claim that a file declares is run, whatever its body is and whatever has become of its name."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import strategies as st

from properties.campaign.loading import load
from properties.cli import main
from properties.harness import at_most, claim
from properties.harness.declare.comparison import ClaimError
from tests.judging import judged

pytest_plugins = ["pytester"]

HEADER = """
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from hypothesis import strategies as st
from properties.harness import Paper, at_most, claim
from properties.strategies import integers
DIGIT = {"n": integers(0, 9)}
"""

SHELF = '''
@dataclass
class Box:
    size: int

def small(n, limit=5):
    """n is small."""
    return at_most(n, limit)

def fits(box):
    """n is small."""
    return at_most(box.size, 5)

def quiet(function):
    return lambda n: function(n)

def factory(name):
    return claim(name, over=DIGIT)(partial(small, limit=4))

@claim("only-imported", over=DIGIT)
def theirs(n):
    return at_most(n, 5)
'''

MINE = '''
import shelf
from shelf import theirs

imported = claim("imported", over=DIGIT)(shelf.small)
claim("unnamed", over=DIGIT)(shelf.small)
claim("record", over=st.builds(shelf.Box, st.integers(0, 9)))(shelf.fits)
LISTED = [claim(f"lambda-{k}", over=DIGIT)(lambda n, k=k: at_most(n, k)) for k in (1, 2)]
for k in (1, 2):
    last = claim(f"partial-{k}", over=DIGIT)(partial(shelf.small, limit=k))
shelf.factory("made")

@claim("decorated", over=DIGIT)
@shelf.quiet
def decorated(n):
    return at_most(n, 5)

@claim("cached", over=DIGIT)
@cache
def cached(n):
    """n is small."""
    yield at_most(n, 5)

@dataclass
class Limit:
    """n is small."""
    most: int

    def __call__(self, n):
        return at_most(n, self.most)

    @lru_cache
    @staticmethod
    def fixed(n):
        """n is small."""
        return at_most(n, 5)

    def method(self, n):
        """n is small."""
        return at_most(n, self.most)

    inner = claim("in-a-class", over=DIGIT)(fixed)

claim("object", over=DIGIT)(Limit(5))
claim("method", over=DIGIT)(Limit(5).method)
PAPER = Paper("", "A paper whose claim shares its function with others", [imported])

def later():
    return claim("never-made", over=DIGIT)(shelf.small)
'''

UNDOCUMENTED = {"lambda-1", "lambda-2", "decorated"}
DOCUMENTED = {"imported", "unnamed", "record", "partial-1", "partial-2", "made", "cached"}
DOCUMENTED |= {"in-a-class", "object", "method"}


@pytest.fixture
def folder(pytester):
    pytester.syspathinsert()
    pytester.makepyfile(shelf=HEADER + SHELF, test_mine=HEADER + MINE)
    yield pytester
    load.cache_clear()
    sys.modules.pop("shelf", None)


def test_the_command_refutes_each_and_its_witness_replays(folder):
    assert main(["audit", "test_mine.py", "--profile", "quick", "--seed", "0", "--workers", "1"]) == 1
    results = json.loads(Path("reports/latest/report.json").read_text(encoding="utf-8"))["results"]
    assert sorted(each["claim"] for each in results) == sorted(DOCUMENTED | UNDOCUMENTED)
    for each in results:
        assert (each["verdict"], each["file"]) == ("refuted", "test_mine.py")
        assert each["statement"] == ("n is small." if each["claim"] in DOCUMENTED else "")
        assert main(["replay", f"reports/latest/witnesses/{each['id']}.json"]) == 0


def test_pytest_fails_each(folder):
    result = folder.runpytest_inprocess("--linrl-profile=quick", "--linrl-seed=0")
    result.assert_outcomes(failed=len(DOCUMENTED | UNDOCUMENTED))


def test_pytest_finds_a_claim_that_has_no_name_in_its_module(folder):
    folder.makepyfile(test_mine="import shelf\nshelf.factory('made')")
    folder.runpytest_inprocess("--linrl-profile=quick", "--linrl-seed=0").assert_outcomes(failed=1)


def test_a_loop_that_repeats_a_name_is_refused(folder, capsys):
    loop = "for k in (1, 9):\n    @claim('same', over=DIGIT)\n    def f(n, k=k): return at_most(n, k)"
    folder.makepyfile(loop=HEADER + loop)
    assert main(["audit", "loop.py"]) == 2
    assert "two checks are both called" in capsys.readouterr().err


def test_a_lost_comparison_is_seen_through_a_partial():
    def body(n, limit):
        at_most(n, limit)
        return at_most(0, 1)

    assert "neither returned nor yielded" in judged(partial(body, limit=5), st.integers(0, 9)).message


def test_a_body_that_cannot_be_called_is_refused():
    with pytest.raises(ClaimError, match="needs a function, not 3"):
        claim("c", over=st.none())(3)
