"""Known kinds of fault, each as the formula that an agent with that fault follows.

A class's docstring is the diagnosis, and `part` says which line of the algorithm it concerns.
"""

import numpy as np

from linrl.arrays import Floats
from properties.agent_checks.formula import Clip, Formula
from properties.agent_checks.recording import Record

KNOWN: list[type["Fault"]] = []


class Fault(Formula):
    """A `scaled` fault has a number `x` to fit. Q is affine in it before the clip, and right at x = 1."""

    part: str
    scaled: bool
    value_weighted = False  # whether only a value-weighted regression can have it
    affine_until: int | None = None  # the last episode in which Q is affine in x

    def __init_subclass__(cls, part: str = "values", scaled: bool = False) -> None:
        cls.part, cls.scaled = part, scaled
        KNOWN.append(cls)

    def __init__(self, record: Record, x: float) -> None:
        super().__init__(record)
        self.x = x


class NoSquareRoot(Fault):
    """The bonus lacks its square root."""

    def bonus(self, beta: Floats, squares: Floats) -> Floats:
        return beta * squares


class RadiusUnderRoot(Fault):
    """β is under the square root."""

    def bonus(self, beta: Floats, squares: Floats) -> Floats:
        return np.sqrt(beta * squares)


class RadiusSquared(Fault):
    """The bonus has β² for β."""

    def beta(self) -> Floats:
        return super().beta() ** 2


class RadiusIgnored(Fault):
    """β is ignored: the bonus uses 1."""

    def beta(self) -> Floats:
        return np.ones(len(self.k))


class RadiusFrozen(Fault):
    """β stays at that of episode 1."""

    def beta(self) -> Floats:
        return self.scenario.radius(np.ones_like(self.k))


class RadiusLate(Fault):
    """β is that of the episode before; episodes count from 1."""

    def beta(self) -> Floats:
        return self.scenario.radius(self.k - 1)


class RadiusLateAfterFirst(Fault):
    """β is that of the episode before, from episode 2 on."""

    def beta(self) -> Floats:
        return self.scenario.radius(np.maximum(self.k - 1, 1))


class RadiusEarly(Fault):
    """β is that of the episode after."""

    def beta(self) -> Floats:
        return self.scenario.radius(self.k + 1)


class BonusScaled(Fault, scaled=True):
    """The bonus is multiplied by {x:g}."""

    def bonus(self, beta: Floats, squares: Floats) -> Floats:
        return self.x * super().bonus(beta, squares)


class BonusNotInverted(Fault):
    """The bonus uses the Gram matrix in place of its inverse."""

    def bonus_gram(self) -> Floats:
        return np.linalg.inv(self.gram()).astype(np.float64)


class BonusFrozen(Fault, part="gram"):
    """The inverse in the bonus never updates."""

    def bonus_gram(self) -> Floats:
        return np.broadcast_to(self.gram()[0], self.gram().shape)


class GramFrozen(Fault, part="gram"):
    """The Gram matrix, or its inverse, never updates."""

    def gram(self) -> Floats:
        return np.broadcast_to(super().gram()[0], super().gram().shape)


class GramDiagonal(Fault, part="gram"):
    """Only the diagonal of the Gram matrix is kept."""

    def gram(self) -> Floats:
        return super().gram() * np.eye(self.model.dimension)


class RidgeInverted(Fault, part="prior"):
    """The inverse starts at λI, where it should start at I/λ."""

    def ridge(self) -> float:
        return 1 / self.scenario.ridge


class RidgeIgnored(Fault, part="prior"):
    """λ is ignored: the Gram matrix starts at I."""

    def ridge(self) -> float:
        return 1.0


class Pooled(Fault, part="gram"):
    """All steps are pooled into one regression."""

    def past(self, terms: Floats) -> Floats:
        return np.broadcast_to(super().past(terms).sum(axis=1, keepdims=True), terms.shape)


class OneEpisodeBehind(Fault, part="gram"):
    """The latest episode is left out of the regression."""

    def past(self, terms: Floats) -> Floats:
        return np.concatenate([np.zeros_like(terms[:1]), super().past(terms)[:-1]])


class StaleTargets(Fault, part="targets"):
    """The regression targets are never refitted: each keeps the V of the episode that it came from."""

    def moments(self) -> Floats:
        if not self.regression.refits:
            return super().moments()
        return self.past(self.played * (self.rewards()[self.visited[1:]] + self.values_met())[..., None])


class RewardsScaled(Fault, scaled=True):
    """The rewards are multiplied by {x:g}."""

    def rewards(self) -> Floats:
        return self.x * self.model.rewards


class RewardsTruncated(Fault):
    """The rewards are cut to whole numbers, as in an array of integers."""

    def rewards(self) -> Floats:
        return np.trunc(self.model.rewards)


class FirstStepsRewards(Fault):
    """Every step uses the rewards of step 0."""

    def rewards(self) -> Floats:
        return self.model.rewards[0 * self.steps]


class UnsignedFeatures(Fault):
    """The features lose their signs."""

    def features(self) -> Floats:
        return np.abs(self.model.features)


class Discounted(Fault, scaled=True):
    """The next step's value is discounted by {x:g}."""

    def next_values(self) -> Floats:
        return super().next_values() * (1 if self.regression.value_weighted else self.x)

    def combine(self, fitted: Floats, bonus: Floats) -> Floats:
        return super().combine(fitted * (self.x if self.regression.value_weighted else 1), bonus)


class DiscountedInFeatures(Fault, scaled=True):
    """The next step's value is discounted by {x:g}, in φ_V and in the targets."""

    value_weighted, affine_until = True, 1

    def next_values(self) -> Floats:
        return self.x * super().next_values()


class DiscountedWithBonus(Fault, scaled=True):
    """The fitted value and the bonus are discounted by {x:g}."""

    def combine(self, fitted: Floats, bonus: Floats) -> Floats:
        return super().combine(self.x * fitted, self.x * bonus)


class MeanForMaximum(Fault):
    """V is the mean of Q over the actions, not the maximum."""

    def state_values(self) -> Floats:
        return self.record.q.mean(axis=-1)


class MaximumOverDimension(Fault):
    """V is the maximum over the first d actions: a loop runs over d where A was meant."""

    def state_values(self) -> Floats:
        return self.record.q[..., : self.model.dimension].max(axis=-1)


class ActionsOverDimension(Fault):
    """Only the first d actions get a value: a loop runs over d where A was meant."""

    def q(self, clip: Clip) -> Floats:
        return super().q(clip) * (np.arange(self.model.actions) < self.model.dimension)


class NoFirstPlan(Fault, part="planning"):
    """There is no planning in episode 1: Q¹ is left at its initial value."""

    def q(self, clip: Clip) -> Floats:
        initial = self.model.horizon if self.record.q[0].all() else 0
        return np.where(self.k[:, None, None, None] == 1, initial, super().q(clip))


class NoCap(Fault):
    """Q is not capped at H."""

    def cap(self, clip: Clip) -> float:
        return np.inf


class OnlyValuesCapped(NoCap):
    """V is capped, but the Q that the agent acts on is not."""

    def state_values(self) -> Floats:
        return np.minimum(super().state_values(), self.model.horizon)


class CapOneShort(Fault):
    """The cap is one too low."""

    def cap(self, clip: Clip) -> Floats | float:
        return super().cap(clip) - 1


class CapOneOver(Fault):
    """The cap is one too high."""

    def cap(self, clip: Clip) -> Floats | float:
        return super().cap(clip) + 1


class CapBackwards(Fault):
    """The cap is the number of steps taken, not the number that remain."""

    def cap(self, clip: Clip) -> Floats:
        return self.steps.astype(np.float64) + 1


class CapAtOne(Fault):
    """Q is capped at 1, the largest reward."""

    def cap(self, clip: Clip) -> float:
        return 1.0


class CapFromRewardRange(Fault):
    """The cap is scaled by the range of the rewards, max − min."""

    def cap(self, clip: Clip) -> Floats | float:
        return super().cap(clip) * float(np.ptp(self.model.rewards)) if clip.cap else np.inf


class CapFromRewardsSeen(Fault):
    """The cap is scaled by the range of the rewards seen so far, max − min."""

    def q(self, clip: Clip) -> Floats:
        paid = self.rewards()[self.visited[1:]]
        spread = np.maximum.accumulate(paid.max(axis=1)) - np.minimum.accumulate(paid.min(axis=1))
        scale = np.append(1, np.where(spread > 0, spread, 1)[:-1])  # 1 until two rewards differ
        caps = np.multiply.outer(scale, self.cap(clip))
        return np.minimum(super().q(clip), caps.reshape(len(scale), -1, 1, 1))
