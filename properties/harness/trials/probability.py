"""Claims that hold with probability 1 − δ, or surely: rank their instances, and test one on fresh trials."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.special import ndtr, ndtri

from properties.harness.compare.codec import encode
from properties.harness.compare.evaluation import ENTRY_WORK, Evaluator, Items
from properties.harness.compare.evidence import Counterexample, Decision
from properties.harness.compare.stacked import batch_size, cleared, entries_in, stacked
from properties.harness.compare.stream import Stream, certain
from properties.harness.compare.totals import Totals
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.options import Profile
from properties.harness.declare.seeds import derive_seed
from properties.harness.records import TrialsToRepeat
from properties.harness.trials import rarity, statistics
from properties.harness.trials.generator import Formula, by_block, by_seed, trial_generators
from properties.harness.trials.pilots import MOST, Pilot
from properties.harness.trials.statistics import Bets
from properties.harness.trials.tilting import Proposal

PILOT_LEVEL, LONGEST_PILOT = 1e-4, 40
"""A pilot only nominates an instance, so its level can be loose."""

AMPLE = 12
"""Cheap trials go on until so many failures would have been allowed, which measures the tightness."""

COMMON = 0.01
"""Plain trials test a failure probability of this size or more quickly enough."""

OVERSHOOT, LEAST_BATCH = 1 / 8, 8
"""Plain trials come in batches of at most this share of those made so far, once that is so many."""

KEPT_RATIOS = 10_000
"""Of the trials' ratios, at least so many of the largest are kept, and four times as many as may fail."""

UNDECIDED = "Trials failed more often than allowed, but not by enough to rule out chance."


def first_trial(seed: int) -> int:
    """The seed of the realisation that `Chances.once` tries first, when it is given `seed`."""
    return derive_seed(derive_seed(seed, "costly"), 0)


class Trials:
    """Fresh trials of one instance, whose seeds derive from `seed`, as bets against the allowed rate.

    An older witness is repeated with its own `formula`, and in format 1 with fewer `shares` to bet.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        instance: Any,
        allowed: float,
        seed: int,
        level: float,
        proposal: Proposal | None = None,
        formula: Formula = by_block,
        shares: int = statistics.SHARES,
    ) -> None:
        self.evaluator, self.instance, self.allowed = evaluator, instance, allowed
        self.seed, self.level, self.proposal = seed, level, proposal
        self.bets, self.total = Bets(shares), Totals()
        self.failures, self.unjudged, self.refuted = 0, 0, False
        self._formula = by_seed if isinstance(instance, Stream) else formula
        self._failing_seed: int | None = None
        self._ratios: list[float] = []
        self._entries = math.inf  # in one trial

    @property
    def excessive(self) -> bool:
        return self.bets.mean > self.allowed

    @property
    def suspect(self) -> bool:
        """Whether there were more failures than allowed, by two standard deviations."""
        expected = self.allowed * self.bets.count
        return self.failures > expected + 2 * math.sqrt(expected * max(1 - self.allowed, 0))

    @property
    def bounded(self) -> bool:
        """Whether plain trials have bounded the rate closely enough for the claim to hold."""
        against = self.failures + self.unjudged
        return statistics.rules_out(statistics.target(self.allowed), against, self.bets.count)

    @property
    def tightness(self) -> float:
        """The share of its size at which the bound would fail as often as is allowed."""
        nearest = sorted(self._ratios, reverse=True)
        return nearest[min(int(self.allowed * self.bets.count), len(nearest) - 1)]

    def step(self, said: Items | None = None) -> Totals:
        """Make one more trial, and return its totals. `said` is what the claim says in it, if known."""
        number, weight = self.bets.count, 1.0
        if self.proposal:
            seed = by_seed(self.seed, number)
            outcome, _, weight = rarity.tilted_trial(self.evaluator, self.instance, seed, self.proposal)
        else:
            outcome = self.evaluator(self.instance, self._formula(self.seed, number), said=said)
        self._ratios.append(outcome.tightness)
        self.total.absorb(outcome)
        self.bets.add(weight if outcome.violation else 0.0)
        if outcome.violation:
            self._failing_seed = self._failing_seed if self.failures else by_seed(self.seed, number)
            self.failures += 1
            if certain(self.instance) or self.allowed == 0:
                self.refuted = self.allowed < 1
            elif not self.proposal or self.failures % 25 == 0:
                self.refuted = self.bets.refutes(self.allowed, self.level)
        elif outcome.doubtful or outcome.discarded:
            self.unjudged += 1
        return outcome

    def run(self, more: Callable[[int], bool]) -> Self:
        """Until the claim is refuted, or `more` of the number of trials so far is false."""
        while not self.refuted and more(self.bets.count) and not (self.bets.count and certain(self.instance)):
            size = int(OVERSHOOT * self.bets.count)
            if size >= LEAST_BATCH and self._formula is by_block and not self.proposal:
                self._batch(min(size, batch_size(self._entries)))
            else:
                self.step()
        return self

    def _batch(self, size: int) -> None:
        """Up to `size` more trials. Those that clearly hold are only counted."""
        evaluator, start = self.evaluator, self.bets.count
        said = evaluator.repeat(
            self.instance, partial(trial_generators, self.seed), range(start, start + size)
        )
        self._entries = entries_in(said[0]) if said else math.inf
        clear, ratios, total = cleared(stacked(said), len(said))
        for place in np.flatnonzero(~clear).tolist():
            self.bets.add(0.0, start + place - self.bets.count)
            self.step(said[place])
            if self.refuted:
                return
        self.bets.add(0.0, start + len(said) - self.bets.count)
        self.total.absorb(total)
        self._keep(ratios.tolist())
        evaluator.trials += len(ratios)
        evaluator.work += ENTRY_WORK * total.comparisons
        if len(said) < size:
            self.step()

    def _keep(self, ratios: list[float]) -> None:
        self._ratios += ratios
        wanted = KEPT_RATIOS + int(4 * min(self.allowed, 1) * self.bets.count)
        if len(self._ratios) > 2 * wanted:
            self._ratios = np.partition(self._ratios, -wanted)[-wanted:].tolist()

    def decision(self) -> Decision:
        """A refutation, if the trials have come to one."""
        count, allowed = self.bets.count, f"where a probability of {self.allowed:.3g} is allowed"
        summary = statistics.rate_summary(count, self.failures, self.allowed, unjudged=self.unjudged)
        if certain(self.instance):
            summary |= {"exact": True, "upper_bound": self.failures + self.unjudged}
        if not self.refuted:
            return Decision(self.total, trials=summary)
        summary["lower_bound"] = bound = 1.0 if certain(self.instance) else self.bets.lower_bound()
        record = TrialsToRepeat(allowed=self.allowed, trials=count, failures=self.failures, rejected=True)
        record |= {"seed": self.seed, "level": self.level}
        if self.proposal:
            summary |= {"weighted": True, "upper_bound": 1.0}
            record["proposal"] = encode(self.proposal)
        how = f"{count:,} fresh trials"
        if self.proposal:
            how += ", tilted towards failure and reweighted,"
        remark = f"{how} put its failure rate above {bound:.3g} at 99% confidence, {allowed}."
        if certain(self.instance):
            remark = f"Every run goes the same way, {allowed}."
        elif self.allowed == 0:
            remark = "It is claimed surely, so one failure refutes it."
        assert self.total.violation
        found = Counterexample(self.instance, self._failing_seed, self.total.violation, record)
        return Decision(self.total, found, remark, summary)


class RatePilot(Pilot):
    """Scores an instance by how near its `trials` come to failing too often."""

    def __init__(self, trials: Trials) -> None:
        super().__init__()
        self._trials, self.total = trials, trials.total
        self._outcomes: list[Totals] = []

    def extend(self, count: int) -> None:
        """It goes past `count` while so many trials fail that a few more may refute the instance."""
        trials, outcomes = self._trials, self._outcomes
        while not (trials.refuted or (outcomes and certain(trials.instance))):
            often = trials.excessive and 4 * trials.failures > len(outcomes)
            if len(outcomes) >= (max(count, LONGEST_PILOT) if often else count):
                break
            outcomes.append(trials.step())
        self.count, self.failed = len(outcomes), trials.refuted
        self.failing = trials.failures / max(self.count, MOST) / (trials.allowed or 1)
        self.varies = any(each.scores != outcomes[0].scores for each in outcomes)
        if trials.allowed >= 1:
            self.total.informative, self.total.tightness = 0, -math.inf
            self.scores = {"ratio": -9.0}
        elif not (self.total.informative and self.varies):
            self.scores = dict(self.total.scores)
            self.promise = 1.0 if trials.failures else -1.0
        else:
            ahead = -ndtri(max(trials.allowed, 1e-15)) - rarity.sigmas(outcomes)
            self.promise = float(ahead / (abs(ahead) + 3))
            self.scores = {name: self._typical(name) for name in self.total.scores} | {"rate": self.promise}

    def scout(self, count: int, number: int) -> bool:
        """As for any pilot, with that `count` and `number`. A run without chance has nothing to hide."""
        shared = self._trials
        if certain(shared.instance) or shared.allowed >= 1:
            return False
        seed = derive_seed(shared.seed, "scout", number)
        own = Trials(shared.evaluator, shared.instance, shared.allowed, seed, shared.level)
        outcomes = [own.step() for _ in range(count)]
        if own.failures:
            self._trials, self.total, self._outcomes = own, own.total, outcomes
        return own.failures > 0

    def _typical(self, name: Hashable) -> float:
        """A score's mean is the least noisy, but only its upper quantiles show a spread, so scores differ in
        which they take. Between sides of either sign the mean says nothing.
        """
        by_mean = name in ("ratio", "margin") and not self.total.signed
        share = 1 if by_mean else max(2 * self._trials.allowed, 1 / 4)
        scores = sorted(
            each.scores[name] for each in self._outcomes if each.informative and name in each.scores
        )
        nearest = scores[-math.ceil(len(scores) * share) :]
        return sum(nearest) / len(nearest) if nearest else self.total.scores[name]


@dataclass
class Chances:
    """Tests a claim whose instances may each fail with the probability that `allowed` gives.

    If `bounding`, a pass also needs an upper bound on the failure rate.
    """

    evaluator: Evaluator
    allowed: Callable[[Any], float]
    profile: Profile
    bounding: bool = True

    def pilot(self, instance: Any, seed: int) -> Pilot:
        """A pilot of the `instance`, whose trials derive from that `seed`. None is made yet."""
        return RatePilot(self.trials(instance, seed, PILOT_LEVEL))

    def decide(self, finalists: list[Any], seed: int, level: Callable[[], float]) -> tuple[Any, Decision]:
        """Test whichever of the `finalists` seems to fail most often for its allowance.

        The trials derive from the `seed`. Each call of `level` gives the false-alarm budget of one more
        test.
        """
        work = self.profile.work / len(finalists)
        tilts = [self._survey(x, work, derive_seed(seed, "survey", n)) for n, x in enumerate(finalists)]
        instance, tilt = max(
            zip(finalists, tilts, strict=True), key=lambda pair: pair[1].rate / (self.allowed(pair[0]) or 1)
        )
        allowed, suspect = self.allowed(instance), False
        if tilt.proposal and tilt.rate > allowed / 10:
            if allowed < tilt.shown < 2 * allowed:  # it may do as it is, and a finer fit takes long
                early = self._tilted(instance, tilt, derive_seed(seed, "early"), level(), 1 / 200)
                if early.refuted:
                    return instance, early.decision()
            if tilt.shown < 2 * allowed:
                batch = self._batch(instance, self.profile.trial_work / 50, 1000)
                again = rarity.best_tilt(self.evaluator, instance, allowed, batch, seed)
                tilt = max(tilt, again, key=lambda each: each.shown)
            tilted = self._tilted(instance, tilt, derive_seed(seed, "tilted"), level(), 1 / 10)
            if tilted.refuted:
                return instance, tilted.decision()
            suspect = tilted.bets.mean - 3 * tilted.bets.error > allowed
        decision = self._plain(instance, derive_seed(seed, "plain"), level())
        if suspect and not decision.remark:
            decision.remark = UNDECIDED
        return instance, decision

    def once(self, instance: Any, seed: int, level: Callable[[], float]) -> Decision:
        """One trial of a costly `instance`, for a bound on the mean rate over instances.

        A failure is followed up. `seed` and `level` are as for `decide`.
        """
        first = self.trials(instance, derive_seed(seed, "costly"), PILOT_LEVEL)
        first.step()
        if first.allowed >= 1:
            first.total.informative, first.total.tightness = 0, -math.inf
        decision = first.decision()
        if first.excessive and not first.refuted:
            more = self.trials(instance, derive_seed(seed, "fresh"), level())
            more.run(lambda n: n == 0 or (n < LONGEST_PILOT and more.excessive))
            if more.refuted:
                return more.decision()
            if more.excessive:
                decision.remark = UNDECIDED
        assert decision.trials
        if not first.refuted:
            decision.trials["pooled"] = True
        return decision

    def confirm(self, instance: Any, seed: int, level: float) -> Decision:
        """Test an `instance` that is thought to fail often, from that `seed` and at that false-alarm
        `level`.
        """
        trials, limit = self.trials(instance, seed, level), self.evaluator.work + self.profile.trial_work / 10
        trials.run(lambda n: n < LONGEST_PILOT or (trials.excessive and self.evaluator.work < limit))
        return trials.decision()

    def trials(self, instance: Any, seed: int, level: float, proposal: Proposal | None = None) -> Trials:
        """Trials of the `instance`, of which none is made yet.

        They derive from the `seed`, refute at the false-alarm `level`, and are tilted by any
        `proposal`.
        """
        if not isinstance(instance, Stream) and not self.evaluator.random:
            raise ClaimError(
                "a claim with a failure probability must be about runs, or have a parameter `rng`"
            )
        if not (allowed := float(self.allowed(instance))) >= 0:
            raise ClaimError(
                f"the failure probability is {allowed}, but should be a number that is at least 0"
            )
        return Trials(self.evaluator, instance, allowed, seed, level, proposal)

    def _batch(self, instance: Any, work: float, most: int) -> int:
        return int(min(max(work / 12 / (2 * self.evaluator.each(instance) + rarity.TILT_WORK), 100), most))

    def _survey(self, instance: Any, work: float, seed: int) -> rarity.Tilt:
        self.evaluator.meter(instance, seed)
        allowed = self.allowed(instance)
        if allowed < COMMON and not isinstance(instance, Stream):
            return rarity.best_tilt(self.evaluator, instance, allowed, self._batch(instance, work, 200), seed)
        count = int(min(max(work / self.evaluator.each(instance), 4), 30 / max(allowed, COMMON)))
        trials = self.trials(instance, seed, PILOT_LEVEL)
        return rarity.Tilt(None, float(ndtr(-rarity.sigmas([trials.step() for _ in range(count)]))))

    def _tilted(self, instance: Any, tilt: rarity.Tilt, seed: int, level: float, share: float) -> Trials:
        """Tilted trials, for as long as too many fail, within that `share` of the work for trials."""
        trials = self.trials(instance, seed, level, tilt.proposal)
        bets, limit = trials.bets, self.evaluator.work + share * self.profile.trial_work
        return trials.run(
            lambda n: self.evaluator.work < limit and (n < 1500 or bets.mean - bets.error > trials.allowed)
        )

    def _plain(self, instance: Any, seed: int, level: float) -> Decision:
        """Trials go on until they refute the claim or bound its rate, or the budget ends.

        Where no bound is wanted or within reach, there are a few, and more only while too many fail.
        """
        self.evaluator.meter(instance, seed)
        trials, budget = self.trials(instance, seed, level), self.profile.trial_work
        allowed, limit = trials.allowed, self.evaluator.work + budget
        each = self.evaluator.each(instance, quick=True)
        reachable = self.bounding and (statistics.trials_needed(allowed) or math.inf) * each <= budget
        if reachable:
            goal = min(AMPLE / allowed, budget / 25 / each)
        else:
            goal = min(self.profile.work / 4 / each, 1e6 if self.bounding else LONGEST_PILOT)

        def more(count: int) -> bool:
            nonlocal goal
            if count >= goal and ((trials.suspect or not trials.bounded) if reachable else trials.excessive):
                goal = 1.02 * count  # a look at the bound costs as much as a cheap trial
            return count == 0 or (count < goal and self.evaluator.work < limit)

        trials.run(more)
        decision = trials.decision()
        if not trials.refuted:
            assert decision.trials
            decision.remark = statistics.shortfall(decision.trials) or (UNDECIDED if trials.suspect else "")
            decision.total.tightness = trials.tightness
        return decision
