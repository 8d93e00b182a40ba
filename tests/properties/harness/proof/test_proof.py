"""True steps are proved, and nothing else is."""

import contextlib
import functools
import math
import subprocess
import sys
import threading
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
import z3
from hypothesis import strategies as st

from benchmarks.steps import TYPICAL
from properties.harness import Figure, Neighbour, at_least, at_most, claim, equal, less_than
from properties.harness.declare.domain import domain_of
from properties.harness.declare.options import Options
from properties.harness.judge.checks import judge_round
from properties.harness.judge.planted import BrokenJudgeError
from properties.harness.judge.planted_proofs import require_working_prover
from properties.harness.proof import algebra, intervals, lemmas, prover, terms
from properties.harness.proof.floats import read
from properties.harness.proof.intervals import at, enclose, fraction, rational
from properties.harness.proof.tracing import calls as tracing
from properties.harness.proof.tracing import watching
from properties.harness.results.witness import replay
from properties.strategies import integers, reals

UNIT, POSITIVE = reals(0, 1), reals(0)


@pytest.fixture(autouse=True)
def short_bisections(monkeypatch):
    monkeypatch.setattr(intervals, "MOST_STEPS", 10_000)


def attempt(function, over=UNIT):
    made = claim("c", over=over)(function)
    return prover.prove(made, domain_of(made.settings[0].strategy))


def judged(function, over=UNIT, **keywords):
    return claim("c", over=over, effort=0.2, **keywords)(function).check(profile="quick")


@pytest.mark.parametrize("name", TYPICAL)
def test_a_typical_step_is_proved_and_its_twin_refuted(name):
    step = TYPICAL[name]
    script = step.attempt(1).proof["smtlib"]
    context = z3.Context()
    assert z3.Z3_eval_smtlib2_string(context.ref(), script).split() == ["unsat"] * script.count("(check-sat")
    twin = step.attempt(step.twin)
    assert twin.proof is None
    assert twin.counterexample is not None


def several(x):
    yield less_than(x - 1, x)
    yield Figure("x", x)
    yield at_least(np.clip(3 * x, 0, 1), x)
    yield equal(np.where(x > 0, x, -x), abs(x))


def vectors(v):
    p, q = np.array(v[:2]), np.array(v[2:])
    yield equal((p + q) @ (p + q), sum(p * p) + 2 * np.dot(p, q) + np.sum(q**2))
    yield at_most(np.maximum(p, q), (p + q).max(), given=p >= 0)


@pytest.mark.parametrize(
    ("function", "over"),
    [
        (several, UNIT),
        (vectors, st.tuples(*[UNIT] * 4)),
        (lambda x: at_most(x * x, x, given=0 <= x <= 1), reals()),
        (lambda x: at_most(x, 3, given=x > 0 and math.log(x) < 1), reals()),
        (lambda x: at_most(x, 3, given=(x > 0) & (np.log(x) < 1)), reals()),
        (lambda x: at_most(max(x, 0.5), math.sqrt(max([x, 1 / 3]))), UNIT),
        (lambda x: equal(3 * (x * (1 / 3)), 10 * (0.1 * x)), reals()),
        (lambda x: at_least(np.log1p(x), x * np.log(2), given=x >= 1), UNIT),
        (lambda x: at_most(x if x > 0.5 else 0, 1), UNIT),
        (lambda x: at_most(x, 1, given=(x < -1 or x > 0) and x < 1), reals()),
        (lambda n: equal(divmod(n, 7)[0] * 7 + n % 7, n), integers()),
        (lambda x: at_most(np.mean([x, x * x]) + np.array([x, 0]), 2 * x), UNIT),
        (lambda n: at_most(n, n * n), integers()),
        (lambda n: equal(n // 2 + math.ceil(n / 2), n), integers()),
        (lambda n: less_than(n, 2**n), integers(0)),
        (lambda x: at_most(x, 2, given=x * x == 2), reals()),
    ],
)
def test_these_spellings_are_proved(function, over):
    found = attempt(function, over)
    assert found.proof, found.unproved


def swallows(x):
    try:
        bound = float(x != 0.123) * float(x)
    except Exception:
        bound = x
    return at_most(x, bound)


def catches(x):
    try:
        1 / (x - 0.125)
    except ZeroDivisionError:
        return at_most(2, x)
    return at_most(x, 1)


def suppresses(x):
    with contextlib.suppress(ValueError):
        return at_most(0 * math.log(x), 1)
    return at_most(2, x)


def branches(x):
    if x == 0.123:
        return at_most(2, x)
    return at_most(x, 1)


@pytest.mark.parametrize(
    ("function", "why"),
    [
        (branches, "fails at x = 0.123"),
        (swallows, "casts"),
        (catches, "no value"),
        (suppresses, "another on numbers, at x = 0"),
        (lambda x: at_most(int(x), 1), "casts"),
        (lambda x: at_most(np.float32(x), 1), "casts"),
        (lambda x: at_most(x * np.float32(0.5), 1), "casts"),
        (lambda x: at_most(x + (x in {0.123}), 1), "key"),
        (lambda x: at_most(x + (isinstance(x, float) and x == 0.123), 1), "type"),
        (lambda x: at_most(x + (type(x) is float and x == 0.123), 1), "type"),
        (lambda x: at_most(x + (hasattr(x, "hex") and x == 0.123), 1), "hasattr"),
        (lambda x: at_most(x + (str(x) == "0.123"), 1), "text"),
        (lambda x: at_most(functools.cache(abs)(x), 1), "key"),
        (lambda x: at_most(np.sin(x), 1), "`sin`"),
        (lambda x: at_most(x, 0.5, given=~(x > 0.5)), "applies ~"),
        (lambda x: at_most(np.log(x), 0), "no value at x = 0"),
        (lambda x: at_most(x / x, 1), "no value at x = 0"),
        (lambda x: at_most(x**-0.5 * 0, 1), "no value"),
        (lambda x: at_least(x, 0.5, given=np.sqrt(x - 0.5) >= 0), "no value"),
        (lambda x: at_most(2, x, given=x > 1), "meets the hypothesis"),
        (lambda x: at_most(2, x, given=x > 0.6 and x < 0.4), "not trivial|meets the hypothesis"),
        (lambda x: at_most(2, x, given=np.exp(x) > 1 + x + x * x), "limits|meets the hypothesis"),
        (lambda x: [at_most(x, 1), at_most(2, x, given=x > 1)], "comparison 2"),
        (lambda x: at_most(x, 1, trivial=x >= 0), "trivial"),
        (lambda x: less_than(x, 1), "fails at x = 1"),
    ],
)
def test_these_get_no_proof_and_say_why(function, why):
    found = attempt(function)
    assert found.proof is None
    assert any(words in found.unproved for words in why.split("|")), found.unproved


def test_a_hypothesis_that_only_a_fraction_meets_is_not_met_by_an_integer():
    assert "hypothesis" in attempt(lambda n: at_most(n, 1, given=2 * n == 1), integers()).unproved


@pytest.mark.parametrize(
    ("function", "opening"),
    [(lambda x: at_least(1 / (1 - x), 1), "exclude_high"), (lambda x: less_than(0, x), "exclude_low")],
)
def test_an_excluded_end_is_left_out_of_the_proof_and_the_search(function, opening):
    assert judged(function).verdict in ("refuted", "error")
    result = judged(function, reals(0, 1, **{opening: True}))
    assert result.proof["domain"] == f"real x in {'(0, 1]' if opening == 'exclude_low' else '[0, 1)'}"
    assert "remark" not in result.proof


def test_only_the_end_itself_is_excluded():
    inner = reals(0, 1, exclude_low=True, exclude_high=True)
    assert judged(lambda x: at_least(x, 1e-200), inner).verdict == "refuted"
    assert judged(lambda x: at_most(1 / (1 - x), 1e15), inner).verdict == "refuted"


def test_only_plain_ranges_have_a_domain():
    others = [UNIT.map(abs), UNIT.filter(bool), st.floats(0, 1), st.tuples(UNIT, st.just(1).map(abs))]
    others += [st.tuples(UNIT).map(list), UNIT | reals(2, 3)]
    assert [domain_of(each) for each in others] == [None] * len(others)
    assert attempt(lambda x: at_most(x, 1e31), POSITIVE).counterexample > 1e31


@pytest.mark.parametrize(
    ("x", "text"),
    [(0.1, "1/10"), (1 / 3, "1/3"), (1 - 1e-9, "999999999/1000000000"), (math.log(2), "log(2)")],
)
def test_a_float_is_read_as_it_was_written(x, text):
    assert read(x)[0].text() == text


def test_a_rounded_constant_proves_neither_side_of_itself():
    rounded = (1 + 1 / 7) ** 7 * math.pi
    for relation in (at_most, at_least):
        found = attempt(lambda x, relation=relation: relation(x * rounded, x * Fraction(rounded)))
        assert found.proof is None
        assert not found.false


def test_a_needle_becomes_a_witness_that_replays():
    made = claim("c", over={"n": integers(0)}, effort=0.2)(lambda n: at_least(abs(7 * n - 864_197_523), 1))
    result = made.check(profile="quick")
    assert "n = 123456789" in repr(result)
    assert replay(made.checks[0], result.witness).reproduced


def test_a_claim_that_fails_where_no_float_lies_is_not_green():
    for function in (lambda x: less_than(0, abs(x * x - 2)), lambda x: at_most(x + 1e-20, x)):
        result = judged(function, reals(1, 2))
        assert result.verdict == "inconclusive"
        assert "false in exact arithmetic" in result.message


def test_a_proof_overrides_floating_point():
    def function(n):
        return equal(1 + n * 2**-70 - 1, n * 2**-70, scale=0)

    assert judged(function, st.integers(0, 2**53)).verdict == "refuted"
    made = claim("c", over=integers(0), effort=0.2)(function)
    for number in (1, 2):
        result = judge_round(made.checks[0], Options(0, "quick"), number)
        assert result.verdict == "holds"
        assert "Only floating point" in result.proof["remark"]


def test_a_proof_that_exact_arithmetic_contradicts_is_an_error(monkeypatch):
    require_working_prover()
    monkeypatch.setattr(prover._Prover, "_exclude", lambda *_, **__: "")
    result = judged(lambda x: at_most(x, 0.5))
    assert (result.verdict, result.proof) == ("error", None)


@pytest.mark.parametrize("pinned", [{"h": 1, "x": 2.0}, {"x": 0.5, "h": 0}])
def test_a_pinned_instance_outside_the_proved_domain_still_refutes(pinned):
    result = judged(lambda x, h: at_most(x, h), {"x": UNIT, "h": 1}, pinned=[pinned])
    assert (result.verdict, result.proof) == ("refuted", None)


def test_a_proved_claim_shows_its_domain_tightness_and_neighbour():
    over = {"x": UNIT, "h": 2}
    result = judged(lambda x, h: at_most(x, h), over, neighbour=Neighbour("a third", 1 / 3))
    assert repr(result).startswith("✓ proved")
    assert result.proof["domain"] == "real x in [0, 1]; only at h = 2"
    assert (result.tightness, result.neighbour["refuted"]) == (0.5, True)
    assert "Not proved: It uses `sin`" in repr(judged(lambda x: at_most(np.sin(x), 1)))


def test_bisection_proves_what_z3_is_given_no_work_for(monkeypatch):
    monkeypatch.setattr(algebra, "WORK", 0)
    assert attempt(lambda x: at_most(np.log1p(x), 0.81 * np.sqrt(x)), reals(1, 100)).proof["solver"] == "Arb"
    assert attempt(lambda x: at_most(np.log1p(x), 0.8047 * np.sqrt(x)), reals(1, 100)).counterexample
    assert attempt(lambda n: less_than(0, abs(n - 777)), integers(0, 10**6)).counterexample == 777
    assert "limits" in attempt(lambda x: at_most(1 + x, np.exp(x)), POSITIVE).unproved


def test_arithmetic_that_z3_does_not_count_is_stopped(monkeypatch):
    monkeypatch.setattr(algebra, "SECONDS", -1)
    found = attempt(lambda x: at_most(sum(np.sqrt(x + k) for k in range(8)), 8 * np.sqrt(x + 3.5)), POSITIVE)
    assert "ran out of time" in found.unproved


def test_ctrl_c_stops_z3(monkeypatch):
    """The interrupt comes while z3 is at work on a problem that it would not finish."""
    started, stopped = threading.Event(), threading.Event()

    def check(solver):
        started.set()
        stopped.wait()
        return z3.unknown

    def beat():
        if started.is_set():
            raise KeyboardInterrupt

    monkeypatch.setattr(z3.Solver, "check", check)
    monkeypatch.setattr(z3.Context, "interrupt", lambda _: stopped.set())
    monkeypatch.setattr(algebra, "beat", beat)
    with pytest.raises(KeyboardInterrupt):
        attempt(lambda x: at_most(x * x, x))
    assert stopped.is_set()


SABOTAGES = {
    "z3 says unsat to all": (algebra.Solver, "_check", lambda *_: "unsat"),
    "no candidate comes from z3": (algebra.Solver, "points", lambda *_: iter(())),
    "no entry is excluded": (prover._Prover, "_exclude", lambda *_, **__: ""),
    "a lemma is false": (lemmas, "tangents", lambda *_: terms.FALSE),
    "no code is inspected": (watching, "_objection", lambda *_: ""),
    "every entry holds": (tracing.Entry, "fails", property(lambda _: terms.FALSE)),
}


@pytest.mark.parametrize("sabotage", SABOTAGES.values(), ids=SABOTAGES)
def test_a_broken_prover_refuses_to_judge(monkeypatch, sabotage):
    require_working_prover.cache_clear()
    monkeypatch.setattr(*sabotage)
    with pytest.raises(BrokenJudgeError, match="z3-solver"):
        judged(lambda n: at_least(abs(n - 123_456), 1), integers(0))


def test_other_claims_do_not_load_a_solver():
    code = (
        "import sys; from hypothesis import strategies as st; from properties.harness import at_most, claim\n"
        "claim('c', over=st.booleans())(lambda x: at_most(x, 1)).check(profile='quick')\n"
        "sys.exit('z3' in sys.modules or 'flint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_lemma_is_true_at_random_points():
    random, (a, b) = Random(0), (terms.make("variable", detail=(name, False)) for name in "ab")
    made = [terms.log(a * b), terms.log(a / b**2), terms.exp(a + b * -2), terms.log(a ** Fraction(1, 3))]
    order = terms.nodes(*made, terms.floor(a), terms.exp(a / 2), terms.log(terms.term(3)))
    single, pairs = lemmas.logs(order)
    facts = [*lemmas.definitions(order), *lemmas.laws(order)]
    facts += [lemmas.curves(fact, of_exp=kind) for fact in single for kind in (True, False)]
    for fact in [*single, *pairs, single[0].times(single[2])]:
        facts += [lemmas.monotone(fact), lemmas.tangents(fact), lemmas.tangents(fact, Fraction(7, 5))]
    order, seen = terms.nodes(*facts), []
    for _ in range(60):
        point = {x: random.choice([1, 1, 1, -1]) * math.exp(random.gauss(0, 1) ** 3 / 3) for x in (a, b)}
        found = enclose(order, {x: (rational(Fraction(value)),) * 2 for x, value in point.items()})
        seen += [found[fact] for fact in facts]
    assert False not in seen
    assert seen.count(True) > 0.7 * len(seen)


def expression(random, depth):
    """Positive wherever x and y are, and written for numpy or for mpmath as `m`."""
    if not depth:
        return random.choice(["x", "x", "y", "2", "0.5"])
    forms = ["({} + {})", "({} * {})", "({} / {})", "min({}, {})", "max({}, {})", "m.sqrt({})", "m.log1p({})"]
    forms += ["m.exp(-{})", "(1 + abs({} - {}))", "m.ceil({})", "({}) ** 2", "({}) ** 1.5"]
    return random.choice(forms).format(*(expression(random, random.randrange(depth)) for _ in range(2)))


def test_random_bounds_are_proved_only_if_true(monkeypatch):
    """Each bound is the largest value on a grid, so it is false once lowered, and mostly true once raised."""
    monkeypatch.setattr(algebra, "WORK", 200_000)
    random, raised = Random(1), []
    grid = [(mpmath.mpf(x) / 4, mpmath.mpf(y) / 2) for x in range(1, 13) for y in range(1, 5)]
    over = {"x": reals(0.25, 3), "y": reals(0.5, 2)}
    for _ in range(14):
        text = f"x / (1 + x) * {expression(random, 3)} / {expression(random, 2)}"
        side, exact = (eval(f"lambda x, y: {text}", {"m": m}) for m in (np, mpmath))
        largest = Fraction(float(max(exact(*point) for point in grid)))
        for factor in (1 - Fraction(1, 10**9), 1 - Fraction(1, 1000), 1 + Fraction(1, 1000)):
            bound = largest * factor
            found = attempt(lambda x, y, side=side, bound=bound: at_most(side(x, y), bound), over)
            assert factor > 1 or not found.proof, text
        raised.append(bool(found.proof))
        if found.proof:
            for _ in range(100):
                x, y = random.uniform(0.25, 3), random.uniform(0.5, 2)
                assert exact(mpmath.mpf(x), mpmath.mpf(y)) <= float(bound), text
    assert sum(raised) >= 7


def test_an_enclosure_holds_the_value():
    x = terms.make("variable", detail=("x", False))
    low, high = map(fraction, at(terms.exp(terms.log(x) / 2) ** 2, {x: Fraction(3)}))
    assert low < 3 < high < low + Fraction(1, 10**30)
