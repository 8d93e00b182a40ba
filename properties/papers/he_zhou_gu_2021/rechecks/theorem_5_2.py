"""The argument of ../theorem-5.2.md in interval arithmetic: after a lucky start, every episode gambles."""

from dataclasses import dataclass

from properties.exact import Interval, Unconfirmed, Witness, enclose, log, precisely, sqrt


@dataclass(frozen=True)
class LockIn:
    """What unclipped UCRL-VTR does on the gamble. The last three hold for 2 ≤ k ≤ K after a lucky start."""

    luck: Interval  # q
    first_value: Interval  # y = V₂¹(G)
    first_q: Interval  # Q₁¹(start, gamble)
    most_value: Interval  # U ≥ V₂^k(G)
    least_estimate: Interval  # ≤ θ_{k,1}
    least_q: Interval  # ≤ Q₁^k(start, gamble)
    locked: bool  # whether every premise is certain, so that all K episodes gamble with probability ≥ q


def _beta(h: Interval, k: Interval, delta: float) -> Interval:
    return 4 * h * sqrt(log(1 + h * k)) * log((k + 1) ** 2 * h / delta)


@precisely()
def lock_in(horizon: int, episodes: int, delta: float) -> LockIn:
    """Steps 1 to 4 of the argument, for H = `horizon` ≥ 2, K = `episodes` ≥ 1 and δ = `delta`."""
    h, count = enclose(horizon), enclose(episodes)
    ridge, luck = h**2, 1 / (2 * (h - 1))
    first_beta, last_beta = _beta(h, 1, delta), _beta(h, count, delta)
    first = most = enclose(1)  # at step H
    for _ in range(horizon - 2):  # back to step 2
        most = 1 + most * (1 + last_beta / sqrt(ridge + first**2))
        first = 1 + first * first_beta / h
    feature = luck * first
    first_q = feature * first_beta / h
    estimate = feature * first / (ridge + feature**2 + (count - 1) * (luck * most) ** 2)
    least_q = luck * (h - 1) * estimate
    locked = first_beta > h and first_q > 1 and least_q > 1
    return LockIn(luck, first, first_q, most, estimate, least_q, locked)


@dataclass(frozen=True)
class Conflict:
    """A statement beside the lock-in. It allows `value` to exceed `bound` with probability `allowed`."""

    argument: LockIn
    value: Interval
    bound: Interval
    allowed: Interval

    @property
    def premises(self) -> bool:
        """Whether `value` is reached with a probability that the statement cannot write off."""
        return self.argument.locked and bool(self.argument.luck > self.allowed)


@precisely()
def conflict(claim: str, horizon: int, episodes: int, delta: float) -> Conflict:
    """What the argument shows of the `claim` of this name, at H = `horizon`, K = `episodes` and δ = `delta`.

    That is Theorem 5.2, or at the first step and n = 0 Lemma B.5, Lemma B.4 or the constraint of D.4. Here
    d = C_θ = 1 and gap_min = 1/2. The paper's other slips are read in its favour: log(1/δ) in the last term,
    and peeling in base 2.
    """
    h, k, gap, chance = enclose(horizon), enclose(episodes), enclose(0.5), enclose(delta)
    size = h**4 * log(2 * k * h / chance) ** 3
    iota = log(512 * size / gap**2)
    per_step = 2 * (k + 1) * (2 * horizon).bit_length() * chance
    ceiling = sqrt(-2 * k * h**3 * log(chance)) + 2 * h * _beta(h, k, delta) * sqrt(2 * k * log(k + 1))
    statements = {
        "count-constraint": (k * gap, ceiling, (k + 1) * chance),
        "count-bound": (k, 512 * size * iota / gap**2, (k + 1) * chance),
        "gap-sum-bound": (k * gap, 2048 * size * iota / gap, per_step),
        "regret-bound": (
            k * gap,
            4097 * h * size * iota / gap - 16 * h**2 * log(chance) / 3,
            h * per_step + (episodes * horizon - 1).bit_length() * chance,
        ),
    }
    return Conflict(lock_in(horizon, episodes, delta), *statements[claim])


def recheck_lock_in(witness: Witness) -> str:
    """Confirm a `witness` whose instance is a `Gamble`."""
    found = conflict(witness["claim"], **witness["instance"]["fields"])
    if not (found.premises and found.value > found.bound):
        raise Unconfirmed("in interval arithmetic, the lock-in argument does not contradict the statement")
    return (
        f"An argument in interval arithmetic, not a simulation: with probability at least "
        f"{float(found.argument.luck):.4g}, where {float(found.allowed):.4g} is allowed, every episode "
        f"gambles, and the left side is {float(found.value):.4g} against a bound of "
        f"{float(found.bound):.4g}."
    )
