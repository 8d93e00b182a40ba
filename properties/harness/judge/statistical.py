"""A round of attempts on a claim with a failure probability, or one in expectation."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from properties.harness.compare import mistakes
from properties.harness.compare.evidence import Decision, Probed
from properties.harness.compare.instances import same
from properties.harness.compare.stream import Stream, certain
from properties.harness.compare.totals import Totals
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.seeds import derive_seed
from properties.harness.judge.attempts import Attack, Drawn
from properties.harness.trials.expectation import Means
from properties.harness.trials.pilots import Ladder, Pilot
from properties.harness.trials.probability import Chances, first_trial

MOST_SEARCHES = 3

TESTS_SHARE = 0.4
"""Of the search's work, for choosing among the finalists and tilting their trials."""

PILOT_SHARE, HEAT_SHARE, CLOSE_HEAT_SHARE = 1 / 150, 1 / 25, 1 / 3
"""Of the search's work: the most for one pilot, and that for a heat of the race, or for a close one."""

PILOT_WORK = 200
"""For scoring a pilot and ranking it among others, beside its trials."""

CLOSE = -0.12
"""A race is close if a quarter of its entrants have this much promise."""

UNCLEAR, MOST_RACES = (-0.2, 0.1), 5
"""If costly trials leave the winner's promise between these, luck may have misled the search. It is made
again on other seeds, for up to so many races, and within half of the work for trials."""

FINALISTS, PLAY_OFF_SHARE = 4, 1 / 20
"""So many win a race. After several races, each heat among their winners has this share of that work."""

TINY = 32
"""In a domain of at most so many instances, each gets fresh trials."""

LOST = "Each search stopped at an instance whose first trials failed too often, but fresh trials did not."


def _among(instance: Any, others: list[Any]) -> bool:
    return any(same(instance, other, surely=True) for other in others)


def _gravity(decision: Decision) -> tuple[bool, bool, float]:
    """Of several instances, the verdict follows a refuted one, or else an unsettled one, or the tightest."""
    return decision.counterexample is not None, bool(decision.remark), decision.total.tightness


class Statistical(Attack):
    """Pilot trials steer the search, the best instances race, and fresh trials of the winner decide.

    A pilot cannot see a rare failure that has no near misses, so in a tiny domain the rest are tested too.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        claim, profile = self.check.claim, self.profile.times(TESTS_SHARE)
        self.test: Chances | Means
        if claim.in_expectation:
            self.test = Means(self.evaluator, claim.in_expectation, profile)
        else:
            assert claim.failure_probability
            bounding = not self.neighbour or not self.neighbour.description  # a scaled claim, not a false one
            self.test = Chances(self.evaluator, claim.failure_probability, profile, bounding)
        self._leaders: dict[Hashable, dict[int, tuple[float, Any]]] = {}  # by score, and period of the search
        self._exact: list[Any] = []
        self._earliest: list[Any] = []
        self._random: list[Any] = []  # the different instances that have chance in them, up to `TINY` + 1
        self._searches, self._pilot_seed = 0, 0
        self._ladder = Ladder(PILOT_SHARE * self.profile.work)

    def _given(self, instance: Any) -> Decision:
        if self.check.setting.costly:
            return self._costly(instance)
        return self.test.confirm(instance, derive_seed(self.seed, "fresh", self._tests), self._level())

    def _costly(self, instance: Any) -> Decision:
        return self.test.once(instance, self._costly_seed(instance), self._level)

    def _costly_seed(self, instance: Any) -> int:
        """Without chance the seed changes nothing, but stored checkpoints are found by this one."""
        return self.seed if certain(instance) else derive_seed(self.common, self._tests)

    def _first_seed(self, instance: Any, *, pinned: bool) -> int | None:
        return first_trial(self._costly_seed(instance))

    def _probe(self, drawn: Drawn, shrinking: bool) -> Probed:
        """All pilots share their seeds, so that two instances differ by what has changed and not by luck."""
        instance, count = drawn[0], len(self.evidence.instances)
        if not shrinking and self._meter(instance, self.seed):
            mistakes.require_storable(instance, "trials need one instance many times", allowed="randoms")
            self._earliest.append(instance)
        pilot = self.test.pilot(instance, self._pilot_seed)
        if shrinking:
            pilot.extend(self._few(instance))
            return Probed(pilot.failed, pilot.scores)
        scores = self._ladder.climb(pilot, self.evaluator.each(instance))
        self.evaluator.work += PILOT_WORK
        self._count(instance, pilot.total)
        merits = scores | {"promise": pilot.promise}
        if pilot.failing:  # the other merits may all prefer an instance that never fails
            merits["failing"] = pilot.failing
        self._note(instance, pilot.total, merits, count * 16 // self.profile.examples)
        return Probed(pilot.failed, scores)

    def _note(self, instance: Any, total: Totals, scores: dict[Hashable, float], period: int) -> None:
        if certain(instance):
            if total.informative:
                self._exact[:] = [instance]
            return
        if len(self._random) <= TINY and not _among(instance, self._random):
            self._random.append(instance)
        if total.informative:
            for name, score in scores.items():
                leaders = self._leaders.setdefault(name, {})
                if period not in leaders or score > leaders[period][0]:
                    leaders[period] = score, instance

    def _few(self, instance: Any) -> int:
        """The trials for a pilot that is not ranked among others."""
        each, most = self.evaluator.each(instance), 4 if isinstance(instance, Stream) else 64
        return int(min(max(self.profile.work / 3 / self.profile.examples / each, 4), most))

    def _search(self) -> None:
        """A pinned instance, or one whose pilot failed, is a suspect, and has a place in the final."""
        suspects: list[Any] = list(self.pinned)
        winners: list[Any] = []
        for _ in range(MOST_RACES):
            if self._refuted_in_a_search(suspects):
                return
            more, unclear = self._race()
            winners += more
            spent = self.evaluator.work > self.profile.trial_work / 2
            if not unclear or spent or self.evidence.doubt or self.evidence.ended == "exhausted":
                break
            self._leaders.clear()
        if len(winners) > FINALISTS:
            work = PLAY_OFF_SHARE * self.profile.trial_work
            winners = [instance for instance, _ in self._heats(winners, 1, work, work)]
        self._final(winners + [x for x in suspects if self._can_fail_by_chance(x)])

    def _refuted_in_a_search(self, suspects: list[Any]) -> bool:
        """A pilot that fails stops the search. If fresh trials do not bear it out, another search begins."""
        for _ in range(MOST_SEARCHES):
            seed = derive_seed(self.seed, "search", self._searches) if self._searches else self.seed
            self._searches, self._pilot_seed = self._searches + 1, derive_seed(seed, "pilot")
            if not (failures := self._optimise(st.tuples(self.strategy, st.none()), seed).failures):
                return False
            simplest_and_first = [failures[-1], failures[0]] if len(failures) > 1 else failures
            for instance, _ in simplest_and_first:
                if self._record(instance, self._given(instance)):
                    return True
                suspects.append(instance)
        self.evidence.doubt = LOST
        return False

    def _final(self, finalists: list[Any]) -> None:
        self.evidence.decision = Decision(Totals())  # the verdict follows the final, and no earlier test
        if self.evidence.ended == "exhausted" and len(self._random) > TINY:
            self.evidence.ended = "stalled"  # most have had only a pilot
        tested = []
        if finalists:
            if not any(isinstance(x, Stream) or self.evaluator.draws(x) for x in finalists + self._earliest):
                raise ClaimError(
                    "the claim never draws from its parameter `rng`, so all its trials are the same"
                )
            tested.append(self.test.decide(finalists, derive_seed(self.seed, "final"), self._level))
        if self.evidence.ended == "exhausted":
            tested = self._with_the_rest(tested)
        if tested:
            instance, decision = max(tested, key=lambda pair: _gravity(pair[1]))
            for each in self.evidence.instances if not decision.counterexample else ():
                each.tightness, each.margin = min(each.tightness, decision.total.tightness), math.inf
            self._record(instance, decision)
        elif self._exact:
            self._record(self._exact[0], self._given(self._exact[0]))

    def _with_the_rest(self, tested: list[tuple[Any, Decision]]) -> list[tuple[Any, Decision]]:
        """Those `tested` and then the other instances, up to a refutation, less any that could not fail.

        Once one is unsettled the claim cannot hold, and the rest share the work of one.
        """
        rest = [x for x in self._random if not _among(x, [done for done, _ in tested])]
        if isinstance(self.test, Means):  # its hypotheses are not random, so a pilot tells
            rest = list(filter(self._can_fail_by_chance, rest))
        else:
            rest = [x for x in rest if self.test.allowed(x) < 1]
        profile = replace(self.test.profile, work=self.test.profile.work / max(len(rest), 1))
        unmet: list[tuple[Any, Decision]] = []
        for number, instance in enumerate(rest):
            if any(decision.counterexample for _, decision in tested):
                break
            if any(decision.remark for _, decision in tested + unmet):
                profile = replace(profile, trial_work=self.profile.trial_work / len(rest))
            seed = derive_seed(self.seed, "rest", number)
            _, decision = replace(self.test, profile=profile).decide([instance], seed, self._level)
            if decision.total.informative:
                tested = [*tested, (instance, decision)]
            elif decision.remark and not decision.total.comparisons:  # it may be met more rarely
                unmet.append((instance, decision))
        return tested + unmet if tested or self._exact else []

    def _can_fail_by_chance(self, instance: Any) -> bool:
        if certain(instance):
            return False
        pilot = self.test.pilot(instance, derive_seed(self.seed, "suspect"))
        pilot.extend(self._few(instance))
        return pilot.total.informative > 0

    def _race(self) -> tuple[list[Any], bool]:
        """The best of the leaders, and whether the outcome is `UNCLEAR`. A lucky pilot proves little."""
        places = max(self.profile.examples // 6 // (len(self._leaders) or 1), 1)
        ranked = (sorted(each.values(), key=lambda entry: -entry[0]) for each in self._leaders.values())
        leaders = list({id(x): x for each in ranked for _, x in each[:places]}.values())
        work = self.profile.work
        winners = self._heats(leaders, FINALISTS, HEAT_SHARE * work, CLOSE_HEAT_SHARE * work)
        unclear = any(
            UNCLEAR[0] < pilot.promise < UNCLEAR[1] and self._ladder.cuts_short(self.evaluator.each(instance))
            for instance, pilot in winners[:1]
        )
        return [instance for instance, _ in winners], unclear

    def _heats(
        self, instances: list[Any], places: int, usual: float, close: float
    ) -> list[tuple[Any, Pilot]]:
        """Each heat adds fresh trials and keeps the better half of the `instances`, down to so many `places`.

        It has the `usual` work, or that for a `close` one.
        """
        seed, work = derive_seed(self.seed, "race", self._searches, places), usual
        entrants = [(x, self.test.pilot(x, seed)) for x in instances]
        pilots = [pilot for _, pilot in entrants]
        while len(entrants) > places:
            for instance, pilot in entrants:
                more = work / len(entrants) / self.evaluator.each(instance)
                pilot.extend(pilot.count + int(min(max(more, 4), 2000)))
            entrants.sort(key=lambda entrant: -entrant[1].promise)
            work = close if entrants[len(entrants) // 4][1].promise > CLOSE else usual
            del entrants[max(len(entrants) // 2, places) :]
        for pilot in pilots:
            self.evidence.total.absorb(pilot.total)
        return entrants
