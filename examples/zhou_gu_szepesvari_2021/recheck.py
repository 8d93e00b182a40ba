"""A second computation of each refutation, from the witness's JSON alone, in fractions or Arb's intervals.

It shares no code with the claims. Each function returns what it showed, and raises if the witness is wrong.
A comparison of intervals is true only if it is true of every point in them.
"""

from fractions import Fraction
from itertools import pairwise, product

from flint import arb

from properties.exact import read


def numbers(instance: dict) -> dict[str, Fraction]:
    """Whole numbers become fractions too, so that a quotient of them is exact."""
    return {name: Fraction(value) for name, value in read(instance).items()}


def ball(x: Fraction) -> arb:
    return arb(x.numerator) / x.denominator


def require(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(f"The recheck does not confirm that {what}.")


def require_theorem_8(d: Fraction, H: Fraction, K: Fraction, B: Fraction) -> None:
    least = max((d - 1) ** 2 * H / 2, (d - 1) / (32 * H * (B - 1)))
    require(B > 1 and d >= 4 and H >= 3 and K >= least, "the conditions of Theorem 8 are met")


def blind(witness: dict) -> str:
    """Theorem 3: the first round of Algorithm 1, where C_0 = [−1, 1], against (7) at d = T = 1."""
    arms, truth = [Fraction(1), Fraction(-1, 2)], -1
    played, _ = max(product(arms, [-1, 1]), key=lambda pair: pair[0] * pair[1])
    regret = max(arm * truth for arm in arms) - played * truth
    ratios = []
    for point in witness["family"]["points"]:
        ratios.append(regret / (2 * numbers(point["instance"])["R"]))
        require(abs(ratios[-1] / Fraction(point["ratio"]) - 1) < 1e-9, "the ratio is the witness's")
    require(ratios[-1] > 100 * ratios[0], "the ratio grows")
    return f"In fractions, the first round loses {regret} at every R, while (7) is 2R."


def weight_norm(witness: dict) -> str:
    """Appendix E.1: the norm of θ_h = (1/α, μ_h/β), from the α, β and Δ of page 39."""
    x = numbers(witness["instance"])
    d, H, K, B = x["d"], x["H"], x["K"], 1 + x["excess"]
    require_theorem_8(d, H, K, B)
    gap = ball(1 / (H * K)).sqrt() / (4 * arb(2).sqrt())
    alpha, beta = (1 / (1 + gap * ball(d - 1))).sqrt(), (gap / (1 + gap * ball(d - 1))).sqrt()
    norm = (1 / alpha**2 + ball(d - 1) * (gap / beta) ** 2).sqrt()
    require(norm > ball(B), "‖θ_h‖ exceeds B")
    return (
        f"In intervals, ‖θ_h‖ = {float(norm):.6g} exceeds B = {float(B):.6g}, under the theorem's conditions."
    )


def no_learning(witness: dict) -> str:
    """Theorem 8: (dH√T)² over the square of KH²√(B² − 1), along the family."""
    squares = []
    for point in witness["family"]["points"]:
        x = numbers(point["instance"])
        d, H, K, B = x["d"], x["H"], x["K"], 1 + x["excess"]
        require_theorem_8(d, H, K, B)
        squares.append(d**2 * H**2 * K * H / (K**2 * H**4 * (B**2 - 1)))
        require(abs(squares[-1] / Fraction(point["ratio"]) ** 2 - 1) < 1e-9, "the ratio is the witness's")
    require(all(a < b for a, b in pairwise(squares)) and squares[-1] > 100, "the ratio grows")
    return (
        "In fractions, each point meets the theorem's conditions, and dH√T over the bound on the planner's "
        f"regret rises to {float(squares[-1]) ** 0.5:.4g}. That bound is the claim no-learning."
    )


def survival(witness: dict) -> str:
    """(77)."""
    H = int(numbers(witness["instance"])["H"])
    power = ball(1 - Fraction(4, 3 * H)) ** H
    require(H >= 3 and 3 * power < 1, "the power is below ⅓")
    return f"In intervals, (1 − 4δ/3)^H = {float(power):.6g} is below ⅓ at H = {H}."


def divergence(witness: dict) -> str:
    """The bound on KL that (80) cites."""
    x = numbers(witness["instance"])
    a, b = x["a"], x["b"]
    require(0 < a <= Fraction(1, 2) and 0 < b <= 1 - a, "a ≤ ½ and a + b ≤ 1")
    kl = sum(ball(p) * ball(p / q).log() for p, q in [(a, b), (1 - a, 1 - b)])
    bound = 2 * (a - b) ** 2 / a
    require(kl > ball(bound), "KL exceeds the bound")
    return f"In intervals, KL = {float(kl):.6g} exceeds 2(a − b)²/a = {float(bound):.6g}."


def last_display(witness: dict) -> str:
    """The last display of page 44."""
    x = numbers(witness["instance"])
    require(x["delta"] <= Fraction(1, 3) and x["K"] >= x["d"] ** 2 / (2 * x["delta"]), "Lemma 25 applies")
    d, K, delta, root = ball(x["d"]), ball(x["K"]), ball(x["delta"]), arb(2).sqrt()
    gap = (delta / K).sqrt() / (4 * root)
    ratio = gap * d * (K - root * K * K.sqrt() * gap / delta.sqrt()) / (d * (K * delta).sqrt() / (4 * root))
    require(ratio < 1, "the sides differ")
    return f"In intervals, the left side is {float(ratio):.6g} of the right."


def pool(witness: dict) -> str:
    """Page 45: the pooling algorithm at μ_h = (Δ, Δ, Δ), by the law of one episode and Chernoff's bound."""
    H = int(numbers(witness["instance"])["H"])
    K, delta = 8 * H, arb(1) / H
    gap = (delta / K).sqrt() / (4 * arb(2).sqrt())
    alive, vote = arb(1), {1: arb(0), -1: arb(0)}  # the first sign of the action that reaches the goal
    for _ in range(H):
        jumps = {action: alive * (delta + gap * sum(action)) / 8 for action in product([-1, 1], repeat=3)}
        for action, chance in jumps.items():
            vote[action[0]] += chance
        alive *= 1 - sum(delta + gap * sum(action) for action in jumps) / 8
    wrong = (alive + 2 * (vote[1] * vote[-1]).sqrt()) ** (K // 4)
    regret = 3 * 2 * gap * (K // 4 * arb(0.5) + (K - K // 4) * wrong)
    floor = 3 * (K * delta).sqrt() / (8 * arb(2).sqrt())
    require(regret < floor, "the regret is below the bound of Lemma 25")
    return f"In intervals, Chernoff's bound on a step's regret is {float(regret):.4g} < {float(floor):.4g}."
