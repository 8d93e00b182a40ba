"""Claims about runs on bandits and on models without resets, with noise, options and random policies."""

from functools import partial

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl import LSVIUCB, AverageRewardMDP, Bandit, DiscountedMDP, FiniteMDP, InputError, LinearBandit
from properties.harness import at_least, at_most, claim, equal, less_than
from properties.harness.compare.codec import encode
from properties.harness.declare.comparison import ClaimError
from properties.harness.results import facts
from properties.harness.search import draw
from properties.report.content.witnesses import tables
from properties.runs import Run, runs
from properties.strategies import discounted_mdps, linear_bandits, linear_mdps, reals, tabular_mdps
from tests.judging import judged, replays

MOVES = np.array([[[0.5, 0.5], [0.25, 0.75]], [[1, 0], [0.5, 0.5]]])
PAID = np.array([[0.25, 0.5], [0.75, 0.125]])
ARMS = FiniteMDP(np.ones((1, 2, 1)), [[[0.25, 0.5]]])
MODELS = {
    "episodic": tabular_mdps(states=(1, 3), horizon=(1, 2)),
    "bandit": st.just(Bandit([0.25, 0.5])),
    "linear bandit": linear_bandits(),
    "discounted": discounted_mdps(discount=(0, 0.9)),
    "average": st.just(AverageRewardMDP(MOVES, PAID)),
}


class Means:
    """Greedy on the mean rewards so far, plus c/√N."""

    def __init__(self, task, c=1.0):
        self.task, self.c = task, c
        self.counts, self.sums = np.zeros((2, task.horizon, *task.features.shape[:2]))

    def plan(self):
        counts = np.maximum(self.counts, 1)
        return np.where(self.counts > 0, self.sums / counts + self.c / np.sqrt(counts), np.inf)

    def observe(self, step, state, action, reward, next_state):
        self.counts[step, state, action] += 1
        self.sums[step, state, action] += reward


class Softmax(Means):
    def plan(self):
        return self.sums / np.maximum(self.counts, 1)

    def action_probabilities(self):
        weights = np.exp(self.plan())
        return weights / weights.sum(axis=-1, keepdims=True)


class Rotating(Softmax):
    """Plays the least tried action, whatever its plan says."""

    action_probabilities = property()

    def act(self, step, state):
        return self.counts[step, state].argmin()


def only_block(models, **keywords):
    (run,) = draw(runs(models, **keywords), 1, seed=0)
    (block,) = run.blocks(None)
    return block


def noisy(setting, agent):
    noise = None if "bandit" in setting else "bernoulli"
    return runs(MODELS[setting], episodes=st.integers(1, 30), agent=agent, noise=noise)


@pytest.mark.parametrize("agent", [Means, Softmax])
@pytest.mark.parametrize("setting", MODELS)
def test_a_witness_replays_and_keeps_the_rewards_that_the_agent_got(setting, agent):
    def too_lucky(e):
        return at_most(e.so_far("paid", e.rewards[:, 0] - e.taken(e.run.featured.rewards)[:, 0]), 0.6)

    result = judged(too_lucky, noisy(setting, agent))
    assert result.verdict == "refuted"
    assert replays(too_lucky, result)
    assert result.witness["format"] == 6
    assert len(result.witness["history"]["rewards"]) == result.witness["violation"]["at"]["k"]
    assert tables(result.witness, ours=False)[-1].header[-1] == "rewards"
    for run in draw(noisy(setting, agent), 3, seed=0):
        (e,) = run.blocks(None)
        assert run.sample_path(None, None)["rewards"] == e.rewards.tolist()
        assert e.before("sums", e.chosen * e.rewards[..., None, None]) == pytest.approx(e.agent.sums)


@pytest.mark.parametrize("agent", [Softmax, Rotating])
def test_the_values_of_a_discounted_run_are_those_of_its_own_model(agent):
    model = DiscountedMDP(MOVES, PAID, None, 0.75)
    e = only_block(st.just(model), episodes=12, agent=agent)
    assert e.model is model
    assert (e.optimal.v == model.optimal_values().v).all()
    values = [model.policy_values(policy[0]) for policy in e.policy]
    assert e.q_policy[:, 0] == pytest.approx(np.array([each.q for each in values]))
    assert e.regret == pytest.approx(e.visited(e.optimal.v - e.v_policy)[:, 0])
    assert e.backup[:, 0] == pytest.approx(PAID + 0.75 * np.einsum("sat,nt->nsa", MOVES, e.q[:, 0].max(-1)))
    if agent is Rotating:
        assert (e.policy.argmax(axis=-1) == e.counts.argmin(axis=-1)).all()


def test_the_values_of_an_average_reward_run_are_its_gain_and_bias():
    model = AverageRewardMDP(MOVES, PAID)
    e = only_block(st.just(model), episodes=12, agent=Softmax)
    assert (e.optimal.gain == model.gain()).all()
    assert e.optimal.q.max(axis=1) == pytest.approx(model.bias())
    assert e.v_policy[-1, 0] == pytest.approx(model.bias(e.policy[-1, 0]))
    assert e.regret == pytest.approx(model.gain()[0] - e.taken(PAID)[:, 0])


def test_the_regression_of_a_linear_bandit_is_on_the_rewards_received():
    e = only_block(linear_bandits(arms=4, dimension=2, noise=0.5), episodes=20, agent=Means, ridge=2.0)
    arms, paid = e.model.arms[e.actions[:-1, 0]], e.rewards[:-1, 0]
    gram = 2 * np.eye(2) + arms.T @ arms
    luck = arms.T @ (paid - arms @ e.model.parameter)
    assert e.fitted[-1, 0] == pytest.approx(np.linalg.solve(gram, arms.T @ paid))
    assert e.noise[-1, 0] == pytest.approx(np.sqrt(luck @ np.linalg.solve(gram, luck)))
    assert (e.truth == e.model.parameter).all()
    assert e.beta[-1] == pytest.approx(0.5 * np.sqrt(2 * np.log(1 + 19 / 4) + 2 * np.log(20)) + np.sqrt(2))
    assert not e.settled.any()


def test_tables_may_lack_the_axes_that_a_setting_does_not_have():
    e = only_block(MODELS["bandit"], episodes=2, agent=Means)
    assert e.taken([3, 4]).tolist() == [[3], [4]]
    assert e.taken([[3, 4], [5, 6]]).tolist() == [[3], [6]]
    e = only_block(MODELS["average"], episodes=9, agent=Means)
    assert (e.taken(e.counts[:, 0]) == e.taken(e.counts)).all()


def test_the_task_tells_what_the_setting_is():
    keywords = {"episodes": 7, "delta": 0.2, "agent": Means}
    (run,) = draw(runs(discounted_mdps(discount=0.5), noise=0.3, known_rewards=True, **keywords), 1, seed=0)
    task = run.task()
    assert (task.episodes, task.delta, task.discount, task.noise, task.horizon) == (7, 0.2, 0.5, 0.3, 1)
    assert (task.rewards == run.model.rewards[None]).all()
    (run,) = draw(runs(linear_bandits(arms=3, dimension=2), **keywords), 1, seed=0)
    assert (run.task().discount, run.task().rewards, run.task().features.shape) == (None, None, (1, 3, 2))


def test_the_search_steers_an_option_to_where_the_claim_fails():
    def bonus(e):
        return at_most(e.agent.c * (3.4 - e.agent.c), 2.8899)  # false only within 0.01 of c = 1.7

    result = judged(bonus, runs(st.just(ARMS), episodes=2, agent=Means, options={"c": reals(0, 3)}))
    assert result.verdict == "refuted"
    assert "options.c" in result.covered
    assert replays(bonus, result)


def test_no_agent_can_change_the_options_of_the_next():
    class Greedy(Means):
        def __init__(self, task, notes):
            super().__init__(task, len(notes))
            notes.append(0)

    (run,) = draw(runs(st.just(ARMS), episodes=2, agent=Greedy, options={"notes": []}), 1, seed=0)
    assert [next(run.blocks(None)).agent.c[0] for _ in range(2)] == [0, 0]


def test_an_index_that_fails_on_coins_is_refuted_there_and_flagged_on_exact_rewards():
    def index(e):
        return at_least(e.q, e.optimal.q)

    def result(agent=Means, **noise):
        over = runs(st.just(ARMS), episodes=10, agent=agent, options={"c": 0.1}, **noise)
        return judged(
            index if agent is Means else lambda e: at_most(e.regret, 1), over, failure_probability=0.2
        )

    exact, coins = result(), result(noise="bernoulli")
    assert (exact.verdict, coins.verdict) == ("holds", "refuted")
    assert "nothing in its runs was random" in str(exact)
    assert facts.flags(exact) == ["nothing random"]
    assert not facts.no_chance(coins)
    assert not facts.no_chance(result(Softmax))


def test_a_built_in_agent_learns_from_noisy_rewards():
    e = only_block(linear_mdps(), episodes=20, agent=LSVIUCB, noise=1.0, beta=0.1)
    assert (e.rewards != e.taken(e.model.rewards)).all()
    assert e.estimate == pytest.approx(e.fitted)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"noise": "bernoulli"}, "`noise` needs an `agent`"),
        ({"noise": reals(0, 1)}, "`noise` needs an `agent`"),
        ({"options": {"c": 1}}, "`options` needs an `agent`"),
        ({"known_rewards": True}, "`known_rewards` needs an `agent`"),
        ({"agent": Means, "noise": "gaussian"}, "should be"),
        ({"agent": Means, "options": [1]}, "should be a dict"),
        ({"agent": Means, "options": {"k": 1}}, r"cannot be built as Means\(task, k=…\)"),
    ],
)
def test_wrong_keywords_are_refused_at_once(keywords, message):
    with pytest.raises(InputError, match=message):
        runs(tabular_mdps(), **keywords)


@pytest.mark.parametrize(
    ("over", "message"),
    [
        (runs(linear_bandits()), "no built-in algorithm plays a LinearBandit"),
        (runs(discounted_mdps()), "no built-in algorithm plays a DiscountedMDP"),
        (runs(linear_bandits(), agent=Means, noise=1.0), "has its own noise"),
        (runs(reals(0, 1), agent=Means), "needs an MDP or a bandit"),
    ],
)
def test_a_wrong_combination_is_an_error_that_names_it(over, message):
    result = claim("wrong", over=over)(lambda e: equal(e.regret, 0)).check(profile="quick")
    assert result.verdict == "error"
    assert message in result.message
    assert "\n" not in result.message


def test_a_long_run_is_stored_as_it_was_so_that_its_checkpoints_are_found():
    (run,) = draw(runs(st.just(ARMS), episodes=10**8), 1, seed=0)
    assert set(encode(run)["fields"]) == {"model", "episodes", "delta", "beta", "ridge", "clip", "seed"}
    assert type(run) is Run


class Stubborn(Means):
    """Always pulls the first arm."""

    def plan(self):
        return 0 * self.counts - np.arange(self.counts.shape[-1]) - 0.1


class SingleStubborn(Stubborn):
    def plan(self):
        return super().plan().astype(np.float32)


@pytest.mark.parametrize(("agent", "ridge"), [(SingleStubborn, 1.0), (Stubborn, 1e-9), (Stubborn, 1e-12)])
def test_a_gross_failure_in_the_ill_conditioned_part_of_a_run_is_no_pass(agent, ridge):
    over = runs(st.just(LinearBandit([[0.0], [1.0]], [1.0])), episodes=200, agent=agent, ridge=ridge)
    assert judged(lambda e: at_most(e.regret.cumsum(), 110), over, effort=0.05).verdict == "inconclusive"
    assert judged(lambda e: at_most(e.regret.cumsum(), 110, scale=1), over, effort=0.05).verdict == "refuted"
    true = judged(lambda e: at_most(e.regret.cumsum(), 200), over, effort=0.05)
    assert true.verdict == ("holds" if ridge > 1e-12 else "vacuous")


def test_a_strict_inequality_is_not_refuted_by_sides_that_meet_it():
    over = runs(MODELS["bandit"], episodes=3, agent=Softmax)
    assert judged(lambda e: less_than(0, e.policy**50), over, effort=0.05).verdict == "inconclusive"
    assert judged(lambda e: less_than(0.5, e.policy[0]), over, effort=0.05).verdict == "refuted"


def test_a_bandits_optimum_lines_up_with_the_agents_values():
    e = only_block(MODELS["bandit"], episodes=1, agent=Means)
    assert (e.v >= e.optimal.v).all()
    assert e.visited(e.optimal.v).tolist() == [[0.5, 0]]


def test_on_a_linear_bandit_the_confidence_event_is_the_ellipsoid():
    e = only_block(linear_bandits(arms=2, dimension=3), episodes=9, agent=Means)
    miss = (e.fitted - e.truth)[:, 0]
    assert e.radius[:, 0] ** 2 == pytest.approx(np.einsum("ni,nij,nj->n", miss, e.gram[:, 0], miss))


def test_the_policy_is_that_of_act_in_the_states_that_were_not_visited():
    class Last(Stubborn):
        def act(self, step, state):
            return 1

    class Tossing(Stubborn):
        def act(self, step, state):
            self.rng = getattr(self, "rng", None) or np.random.default_rng(self.task.seed)
            return self.rng.integers(2)

    e = only_block(st.just(FiniteMDP(MOVES, PAID[None])), episodes=3, agent=Last)
    assert (e.v_policy[:, 0] == PAID[:, 1]).all()
    e = only_block(MODELS["bandit"], episodes=30, agent=Tossing)
    assert (e.regret == 0.5 - e.v_policy[:, 0, 0]).all()
    with pytest.raises(ClaimError, match="Give it `action_probabilities`"):
        e.policy  # noqa: B018


def test_an_infinite_value_counts_in_a_backup_only_where_it_can_be_reached():
    model = DiscountedMDP(np.eye(2)[[[0, 1], [1, 1]]], PAID, None, 0.5)

    class Hopeful(Means):
        estimate = np.full(4, np.inf)  # no estimate of a regression, as the model has no features

        def plan(self):
            return [[1, 0], [np.inf, 0]]

    assert only_block(st.just(model), episodes=2, agent=Hopeful).backup[0, 0, 0].tolist() == [0.75, np.inf]


def test_what_one_claim_reads_changes_no_later_run():
    class Sampling(Means):
        def __init__(self, task):
            super().__init__(task)
            self.rng, self.ragged = np.random.default_rng(task.seed), [[1], [1, 2]]

        def plan(self):
            return self.sample

        @property
        def sample(self):
            return self.rng.random(2)

    def played():
        return only_block(MODELS["bandit"], episodes=9, agent=Sampling)

    before = played().q
    with pytest.raises(ClaimError, match="let reading `sample` change nothing"):
        played().agent.sample  # noqa: B018
    with pytest.raises(ClaimError, match="`ragged` of Sampling should be a number"):
        played().agent.ragged  # noqa: B018
    assert (played().q == before).all()


def test_an_agent_that_is_a_partial_has_a_witness_that_replays():
    def small(e):
        return at_most(e.agent.c, 1)

    assert replays(small, judged(small, runs(MODELS["bandit"], episodes=1, agent=partial(Means, c=2.0))))


def test_options_may_depend_on_the_model():
    def told(model):
        return {"c": reals(model.states, model.states + 0.5)}

    played = runs(MODELS["episodic"], episodes=5, agent=Means, options=told)
    drawn = draw(played, 40, seed=0)
    assert {run.model.states for run in drawn} == {1, 2, 3}
    assert all(int(run.options["c"]) == run.model.states for run in drawn)

    def small(e):
        return at_most(e.agent.c, 3.4)

    result = judged(small, played)
    assert result.verdict == "refuted"
    assert replays(small, result)


@pytest.mark.parametrize(
    ("options", "message"),
    [(lambda model: {"d": 1}, "cannot be built as Means"), (lambda model: None, "should be a dict")],
)
def test_options_that_a_function_gives_are_checked_too(options, message):
    played = runs(MODELS["episodic"], episodes=5, agent=Means, options=options)
    result = judged(lambda e: at_most(e.regret, 9), played)
    assert result.verdict == "error"
    assert message in result.message
