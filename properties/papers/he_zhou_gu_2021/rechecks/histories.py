"""Following a witness's history, and weighing all the histories that its run could have had."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from properties.exact import IN_INTERVALS, ROUNDING, ExactSides, Witness, dot, enclose, read, require, show

from .algorithms import Episode, ExactPlan, ExactRun

Assertions = Iterator[tuple[dict[str, int], ExactSides]]
"""What a statement asserts of one episode, each with its place: h, s, a and so on."""

MOST_WORK = 12_000
"""An enumeration stops when the plans that it has made, times H·S·A·(S + d)·d, reach this."""


@dataclass(frozen=True)
class OfRuns:
    """The recheck of a statement about runs. With `before_acting`, it reads the plan but not the path."""

    statement: Callable[[Episode], Assertions]
    before_acting: bool = False

    def __call__(self, witness: Witness) -> str | None:
        run, place = ExactRun(read(witness["instance"])), dict(witness["violation"]["at"])
        k = place.pop("k", run.episodes)
        require(1 <= k <= run.episodes, f"the run has no episode {k}")
        if history := witness.get("history"):
            require(len(history["actions"]) == k, f"the history does not have {k} episodes")
            last, path = follow(run, history["states"], history["actions"])
        elif self.before_acting and (only := forced(run, k)):
            last, path = only, "on the one history that the agent can have"
        else:
            return None
        found = [sides for at, sides in self.statement(last) if at == place]
        require(bool(found), f"the statement says nothing at {place}")
        sides = next((sides for sides in found if sides.false), found[0])
        shown = f"{IN_INTERVALS}, {sides.refutation()} in episode {k} {path}"
        if not witness["trials"]:
            return f"{shown}."
        return f"{shown}{self._odds(last, Fraction(witness['trials']['allowed']))}."

    def _odds(self, last: Episode, allowed: Fraction) -> str:
        """How the probability of failure compares with what the statement allows."""
        plan = last.plan
        chance = prod(map(chance_of, plan.past if self.before_acting else last.so_far), start=Fraction(1))
        shown, limit = f", which has probability {show(chance)}", f"the {show(allowed)} allowed"
        if chance < 1:
            fails, holds = _Enumeration(self, plan.k).planned(ExactPlan(plan.run))
            require(
                1 - holds > allowed, f"it fails with probability at most {show(1 - holds)}, within {limit}"
            )
            if fails > max(chance, allowed):
                odds = "1" if fails == 1 else f"at least {show(fails)}"
                return f"{shown}; the statement fails with probability {odds} > {limit}"
        if chance > allowed:
            return f"{shown} > {limit}"
        return f"{shown}; that failures are more frequent than {limit} rests on the trials alone"


def follow(run: ExactRun, paths: list[list[int]], choices: list[list[int]]) -> tuple[Episode, str]:
    """The last episode of `run`, and words for its history, once each step is found possible and greedy.

    paths, choices: the states and the actions of each episode.
    """
    past: list[Episode] = []
    words = "of this history"
    for states, actions in zip(paths, choices, strict=True):
        plan = ExactPlan(run, tuple(past))
        past.append(episode := Episode(plan, states, actions))
        require(chance_of(episode) > 0, f"the path of episode {plan.k} is impossible")
        for h in range(run.model.horizon):
            best = plan.v[h][states[h]]
            shortfall = (best - episode.taken(plan.q, h)).lower()
            forgiven = (enclose(ROUNDING) * (1 + abs(best))).lower()
            require(shortfall <= forgiven, f"the action at step {h} of episode {plan.k} is not greedy")
            if shortfall > 0:  # a tie that the rounding of the model's own numbers has split
                words = f"of this history (greedy to within {float(ROUNDING):g})"
    return past[-1], words


def chance_of(episode: Episode) -> Fraction:
    """The probability of the path of `episode` up to its last step, after which the state is never used."""
    model, states = episode.plan.model, episode.states
    moves = (episode.taken(model.p, h)[states[h + 1]] for h in range(model.horizon - 1))
    return prod(moves, start=model.start[states[0]]) ** episode.repeats


def forced(run: ExactRun, k: int) -> Episode | None:
    """Episode `k` of a `run` of Algorithm 1, if it provably takes action 0 along one certain path until then.

    After n repeats, a step with feature x and target y has, with t = n/(λ + n‖x‖²),
    Q(φ) = min(H, t y ⟨φ,x⟩ + β √((‖φ‖² − t ⟨φ,x⟩²)/λ)). Here y ≥ 0, by induction from the last step. So
    action 0 is the first maximiser if no φ beats x in either term. The comparison of the second terms
    is linear in t, which grows with n, so it is enough to make it at the first episode and the last.
    """
    model = run.model
    if not model.linear or 1 not in model.start:
        return None
    states = [model.start.index(Fraction(1))]
    for h in range(model.horizon):
        (x, *others), p = model.features[states[h]], model.p[h][states[h]][0]
        size = dot(x, x)
        ends = (0, Fraction(k - 1) / (run.ridge + (k - 1) * size))
        if 1 not in p or any(
            dot(phi, x) > size or dot(phi, phi) - t * dot(phi, x) ** 2 > size - t * size**2
            for phi in others
            for t in ends
        ):
            return None
        states.append(p.index(1))
    repeated = Episode(ExactPlan(run), states, [0] * model.horizon, repeats=k - 1)
    return Episode(ExactPlan(run, [repeated]), states, repeated.actions)


Bounds = tuple[Fraction, Fraction]
"""Lower bounds on the probabilities that the statement fails, and that it holds throughout."""

FAILS, HOLDS, UNKNOWN = (Fraction(1), Fraction(0)), (Fraction(0), Fraction(1)), (Fraction(0), Fraction(0))


@dataclass
class _Enumeration:
    """The tree of histories up to episode `depth`. At a tie, each bound takes its worst action."""

    check: OfRuns
    depth: int
    work: int = 0

    def planned(self, plan: ExactPlan) -> Bounds:
        model = plan.model
        self.work += len(model.cells) * (model.states + model.dimension) * model.dimension
        if self.check.before_acting:
            return self._judged(Episode(plan, (), ()), lambda: self._moved(plan, [], [], model.start))
        return self._moved(plan, [], [], model.start)

    def _judged(self, episode: Episode, onwards: Callable[[], Bounds]) -> Bounds:
        asserted = [sides for _, sides in self.check.statement(episode)]
        if any(sides.false for sides in asserted):
            return FAILS
        end = HOLDS if self.depth == episode.plan.run.episodes else UNKNOWN
        fails, holds = onwards() if episode.plan.k < self.depth else end
        return fails, holds if all(sides.true for sides in asserted) else Fraction(0)

    def _moved(self, plan: ExactPlan, states: list[int], actions: list[int], law: list[Fraction]) -> Bounds:
        fails, holds = UNKNOWN
        for s in sorted(range(len(law)), key=lambda s: -law[s]):
            if law[s] and self.work < MOST_WORK:
                bounds = self._acted(plan, [*states, s], actions)
                fails, holds = fails + law[s] * bounds[0], holds + law[s] * bounds[1]
        return fails, holds

    def _acted(self, plan: ExactPlan, states: list[int], actions: list[int]) -> Bounds:
        model, h, s = plan.model, len(actions), states[-1]
        if h == model.horizon:
            self.work += 1 if self.check.before_acting else len(model.cells) * model.states
            episode = Episode(plan, states, actions)

            def onwards() -> Bounds:
                return self.planned(ExactPlan(plan.run, episode.so_far))

            return onwards() if self.check.before_acting else self._judged(episode, onwards)
        last = h == model.horizon - 1  # then V_{h+1} = 0: the next state is immaterial, and φ_V = 0
        features = [None if last and not model.linear else phi for phi in model.features[s]]
        kinds = {repr((features[a], model.r[h][s][a])): a for a in plan.greedy(h, s)}
        options = [
            self._moved(plan, states, [*actions, a], [Fraction(1)] if last else model.p[h][s][a])
            for a in kinds.values()
        ]
        return min(fails for fails, _ in options), min(holds for _, holds in options)
