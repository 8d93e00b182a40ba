"""A theorem's line claims no more support than the audit gave it."""

from properties.harness import at_most, order_at_most
from properties.report import pages
from properties.report.content import summary
from properties.report.outline import Outline
from properties.strategies import integers, reals
from tests.judging import judged
from tests.properties.report.test_summary import GAP, PROOF, SLIP, report, result


def line(made, reading):
    (theorem,) = summary.theorems(Outline(made))
    return dict(theorem.left)[reading]


def test_a_proof_says_that_it_needs_a_hypothesis():
    sure = judged(lambda x: at_most(x, x + 1), {"x": reals(0)})
    conditional = judged(lambda x: at_most(x * x, x, given=x <= 1), {"x": reals(0)})
    assert sure.proof["domain"] == "real x ≥ 0"
    assert conditional.proof["domain"] == "real x ≥ 0, under the claim's hypotheses"


def test_an_order_says_what_its_constant_may_absorb():
    over = {"d": integers(1, 100), "T": integers(1)}
    absorbed = judged(lambda d, T: order_at_most(d * d * T, d * T), over)
    assert absorbed.proof["domain"].endswith("; the constant may hide any dependence on d")
    assert "constant" not in judged(lambda d, T: at_most(d * T, 100 * T), over).proof["domain"]


def test_a_repair_rests_on_the_printed_steps_unless_it_names_its_own():
    def repaired(uses):
        made = report(
            result("main", "Theorem 1", "refuted", erratum=SLIP, uses=["false"]),
            result("main", "Theorem 1", reading="repaired", proof=PROOF, uses=uses),
            result("false", "Lemma 2", "refuted", erratum=GAP),
            result("other", "Lemma 3"),
        )
        return line(made, "repaired")

    assert "Lemma 2" in repaired([])
    assert "Lemma 2" not in repaired(["other"])


def test_a_circle_of_uses_is_named():
    def steps(last):
        made = report(
            result("main", "Theorem 1", proof=PROOF, uses=["a"]),
            result("a", "Lemma 2", proof=PROOF, uses=["b"]),
            result("b", "Lemma 3", proof=PROOF, uses=last),
        )
        return line(made, "printed")

    assert steps(["a"]).endswith("Its proof is circular: Lemma 2 and Lemma 3 use each other.")
    assert "circular: Theorem 1, Lemma 2 and Lemma 3" in steps(["main"])
    assert "circular" not in steps([])


def test_each_wording_stands_under_its_own_verdict():
    made = report(
        result("a", "Lemma 2", "refuted", erratum=SLIP, statement="The false wording."),
        result("a", "Lemma 2", reading="repaired", proof=PROOF, statement="The true wording."),
    )
    article = pages.markdown(made).partition("### Lemma 2")[2]
    last = [
        article.rindex(word) for word in ("As printed", "The false wording.", "Repaired", "The true wording.")
    ]
    assert last == sorted(last)
