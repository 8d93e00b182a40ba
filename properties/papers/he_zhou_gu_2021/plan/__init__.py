"""Where each statement is tried, in the paper's order.

A setting pins the known witnesses that meet its hypotheses, and a false statement pins only its own.
"""

from dataclasses import replace

from properties import lemmas
from properties.harness import Erratum, Paper, Setting
from properties.harness.declare.claim import Claim
from properties.runs import Run

from .. import LSVI, VTR, errata
from ..experiments import EXPERIMENTS
from ..rechecks import recheck
from ..statements import (
    appendix_b,
    appendix_c,
    appendix_d,
    section_3,
    section_4,
    section_5,
    section_6_1,
    section_6_2,
)
from ..witnesses import pinned
from . import algebra, arguments, neighbours, runs, settings
from .strategies import with_small_delta

TITLE = (
    "He, Zhou and Gu (2021), Logarithmic Regret for Reinforcement Learning with Linear Function Approximation"
)


def false_in(setting: Setting, erratum: Erratum, witness: object) -> Setting:
    """`setting`, in which the claim is known to be false. Its witness is rechecked without rounding."""
    return setting.but(erratum=erratum, pinned=[witness], recheck=recheck, neighbour=None)


LOCKED_IN = false_in(settings.ARGUMENT, errata.NO_CLIP, pinned.WITNESS_C)
SIGNED_TWINS = false_in(arguments.TWINS, errata.SIGNED_MEASURES, pinned.TWINS)
TOO_FEW_EPISODES = false_in(settings.SIZES, errata.ANY_K, pinned.TINY_GAP)
NOT_OPTIMISTIC = false_in(runs.VTR_UNCLIPPED, errata.NO_CLIP, pinned.witness_b())
GAMBLE = with_small_delta(pinned.ONE_GAMBLE)
UNBOUNDED_NOISE = false_in(runs.rarely_failing(runs.UNCLIPPED_STEPS), errata.NO_CLIP, GAMBLE)
AT_THE_PAPERS_CONSTANTS = [
    false_in(runs.LSVI_SIGNED, errata.SIGNED_MEASURES, pinned.witness_l()),
    runs.LSVI_SHORT,
    runs.LSVI_LONG,
    runs.LSVI_LARGER,
    NOT_OPTIMISTIC.but(effort=15),  # few models lose optimism
    runs.VTR_SHORT,
    runs.VTR_LONG,
    runs.VTR_LARGER,
]
SHARP = [runs.LSVI_SHARP, runs.VTR_SHARP]
PATHWISE = [runs.LSVI_STEPS, runs.UNCLIPPED_STEPS, runs.VTR_STEPS]

SECTION_3 = [
    section_3.bellman_equation.over(settings.ANY_POLICY),
    section_3.printed_bellman_optimality.over(
        false_in(settings.FEW_POLICIES, errata.V_PI_FOR_V_STAR, pinned.WORST_POLICY)
    ),
    section_3.bellman_optimality.over(settings.FEW_POLICIES, reading="repaired"),
]

SECTION_4 = [
    section_4.linear_action_values.over(settings.LINEAR_POLICY),
    section_4.printed_regret_bound.over(SIGNED_TWINS),
    section_4.regret_bound.over(
        [
            runs.LSVI_RUNS.but(pinned=[Run(pinned.two_arms(), 200, delta=1e-4), *runs.LSVI_RUNS.pinned]),
            runs.at_five_percent(runs.LSVI_LONG).but(effort=0.02),
            runs.FAR_REGRET,
            runs.VTR_RUNS,
            runs.at_five_percent(runs.VTR_LONG).but(effort=0.02),
        ]
    ),
    section_4.failure_cost.over(
        [settings.remark_numbers(agent, 0) for agent in (LSVI, VTR)], neighbour=neighbours.LARGER_DELTA
    ),
    section_4.grows_like_log.over(
        [
            settings.remark_numbers(LSVI, 20),
            false_in(settings.remark_numbers(VTR, 20), errata.MISSING_CUBE, pinned.HUGE_K),
        ]
    ),
    section_4.doubling_trick.over(settings.remark_numbers(LSVI, 0), neighbour=neighbours.PLAIN_DOUBLING),
    section_4.doubling_restarts.over(runs.DOUBLED, neighbour=neighbours.FIRST_BETA),
    section_4.printed_lower_bound.over(TOO_FEW_EPISODES),
    section_4.lower_bound.over([s for s in settings.LEARNERS if s.agent != VTR], reading="repaired"),
]

SECTION_5 = [
    section_5.printed_regret_bound.over(LOCKED_IN),
    section_5.grows_like_log_cubed.over(settings.remark_numbers(VTR, 20), reading="repaired"),
    section_5.printed_lower_bound.over(TOO_FEW_EPISODES),
    section_5.lower_bound.over([s for s in settings.LEARNERS if s.agent != LSVI], reading="repaired"),
]

SECTION_6_1 = [
    section_6_1.one_step_decomposition.over(settings.ANY_POLICY),
    section_6_1.regret_decomposition.over(settings.ANY_POLICY),
    section_6_1.expected_regret.over(runs.EVERY_HISTORY),
    section_6_1.regret_from_gaps.over(runs.LONGER_RUNS, neighbour=neighbours.NO_SLACK),
    section_6_1.printed_count_bound.over(
        [
            false_in(runs.LSVI_EVERY_N, errata.RANGE_OF_N, Run(pinned.two_arms(), 1)),
            false_in(runs.VTR_EVERY_N, errata.RANGE_OF_N, Run(pinned.gamble(2), 1, clip=False)),
        ]
    ),
    section_6_1.printed_first_count_bound.over(SIGNED_TWINS),
    section_6_1.count_bound.over([runs.LSVI_RUNS, runs.FAR_COUNT, runs.VTR_RUNS]),
    section_6_1.printed_gap_sum_bound.over(
        [SIGNED_TWINS, false_in(arguments.MISLED, errata.ROUNDED_COUNTS, pinned.MISLED)]
    ),
    section_6_1.gap_sum_bound.over([runs.LSVI_RUNS, runs.FAR_GAP_SUM, runs.VTR_RUNS]),
    section_6_1.printed_log_delta_step.over(
        false_in(runs.AS_PRINTED, errata.LOG_DELTA, Run(pinned.two_arms(), 2, delta=0.01))
    ),
    section_6_1.log_delta_step.over(runs.LONGER_RUNS, reading="repaired", neighbour=neighbours.NO_SLACK),
    section_6_1.log_delta_slack.over([settings.LSVI_NUMBERS, settings.VTR_NUMBERS], reading="repaired"),
    section_6_1.summing_steps.over([settings.LSVI_NUMBERS, settings.VTR_NUMBERS.but(reading="repaired")]),
]

SECTION_6_2 = [
    section_6_2.confidence_set.over([runs.with_slack_radius(s) for s in AT_THE_PAPERS_CONSTANTS]),
    section_6_2.confidence_given_noise.over(SHARP, reading="repaired"),
    section_6_2.optimism.over(AT_THE_PAPERS_CONSTANTS),
    section_6_2.optimism_given_confidence.over(
        SHARP, reading="repaired", neighbour=neighbours.wider_event(section_6_2.optimism_given_confidence)
    ),
    section_6_2.elliptical_potential.over(
        [
            false_in(runs.ANY_RIDGE, errata.SMALL_RIDGE, pinned.small_ridge()),
            runs.RIDGE_AT_LEAST_1,
            false_in(runs.VTR_UNCLIPPED, errata.NO_CLIP, pinned.witness_a()),
            runs.VTR_SHORT,
            runs.VTR_PAPERS_RIDGE,
        ]
    ),
    section_6_2.overestimate_floor.over([runs.LSVI_STEPS, runs.UNCLIPPED_FLOOR, runs.VTR_STEPS]),
    section_6_2.printed_value_before_clip.over(
        false_in(runs.LSVI_SHORT, errata.MISSING_MIN, pinned.ONE_EPISODE), reading="printed"
    ),
    section_6_2.value_before_clip.over(runs.LSVI_SHARP, reading="repaired"),
    section_6_2.overestimate_recursion.over(PATHWISE),
    section_6_2.overestimate_sum.over(PATHWISE),
    section_6_2.noise_sum.over([runs.LSVI_NOISE, UNBOUNDED_NOISE, runs.VTR_NOISE], effort=1),
    section_6_2.bonus_sum.over(
        [runs.LSVI_STEPS, false_in(runs.UNCLIPPED_STEPS, errata.NO_CLIP, GAMBLE), runs.VTR_BONUSES]
    ),
    section_6_2.printed_overestimate_ceiling.over(UNBOUNDED_NOISE),
    section_6_2.printed_first_overestimate_ceiling.over(
        false_in(arguments.POOLED, errata.SIGNED_MEASURES, pinned.POOLED)
    ),
    section_6_2.overestimate_ceiling.over(runs.SLOW_LEARNERS, reading="repaired"),
    section_6_2.printed_count_constraint.over([SIGNED_TWINS, LOCKED_IN]),
    section_6_2.count_constraint.over(runs.SLOW_LEARNERS, reading="repaired"),
    section_6_2.solving_for_count.over([settings.LSVI_NUMBERS, settings.VTR_COUNTS], reading="repaired"),
]

APPENDIX_B = [
    appendix_b.printed_parameter.over(false_in(settings.HARD, errata.NOTATION, pinned.SMALLEST_HARD)),
    appendix_b.parameter.over(settings.HARD, reading="repaired"),
    appendix_b.printed_linear.over(false_in(settings.HARD, errata.RANK, pinned.SMALLEST_HARD)),
    appendix_b.linear.over(settings.HARD, reading="repaired"),
    appendix_b.optimal_action.over(settings.HARD),
    appendix_b.values.over(settings.HARD),
    appendix_b.gap_chain.over(settings.HARD, neighbour=neighbours.ANY_ACTION),
    appendix_b.printed_strict_gap.over(false_in(settings.HARD, errata.STRICT, pinned.SMALLEST_HARD)),
    appendix_b.weak_gap.over(settings.HARD, reading="repaired"),
    appendix_b.ties.over(settings.HARD, neighbour=neighbours.ANYWHERE),
    appendix_b.hard_instance_gap.over(settings.HARD),
    appendix_b.printed_quoted_lower_bound.over(
        false_in(arguments.ONE_ACTION, errata.QUOTED_DIMENSION, pinned.ONE_ACTION)
    ),
    appendix_b.quoted_lower_bound.over(settings.QUOTED_LEARNERS, reading="repaired"),
    appendix_b.side_conditions.over(settings.SIZES, neighbour=neighbours.LARGER_GAP),
    appendix_b.substitution.over(settings.SIZES),
    appendix_b.estimation_error.over(
        [NOT_OPTIMISTIC, runs.VTR_TWO_BONUSES.but(neighbour=neighbours.NO_BONUS)]
    ),
    appendix_b.printed_count_bound.over(LOCKED_IN),
    appendix_b.printed_gap_sum_bound.over(LOCKED_IN),
    appendix_b.printed_summing_steps.over(
        false_in(settings.VTR_NUMBERS, errata.WRONG_POWERS, pinned.TWO_STEPS)
    ),
    appendix_b.mixture.over(settings.HARD),
]

APPENDIX_C = [
    appendix_c.conditional_regret.over(runs.ANY_RUN),
    appendix_c.gap_variance.over(settings.ANY_POLICY),
    appendix_c.martingale_floor.over(runs.ANY_RUN),
    appendix_c.printed_regret_peeling.over(false_in(settings.STEPS, errata.LOG_BASE, 5)),
    appendix_c.regret_peeling.over(settings.STEPS, reading="repaired"),
    *algebra.INVERTING_FREEDMAN,
    appendix_c.printed_peeling.over(false_in(settings.GAPPED, errata.LOG_BASE, pinned.FAR_APART_GAPS)),
    appendix_c.peeling.over(settings.GAPPED, reading="repaired"),
    appendix_c.peeled_gap_sum.over([runs.with_gap(runs.LSVI_SHORT), runs.with_gap(runs.VTR_SHORT)]),
    appendix_c.printed_summing_levels.over(
        false_in(settings.LSVI_NUMBERS, errata.SQUARED_GAP, pinned.LARGE_GAP)
    ),
    appendix_c.summing_levels.over([settings.LSVI_NUMBERS.but(reading="repaired"), settings.VTR_NUMBERS]),
]

APPENDIX_D = [
    appendix_d.value_range.over(
        [false_in(runs.VTR_UNCLIPPED, errata.NO_CLIP, pinned.witness_a()), runs.VTR_SHORT]
    ),
    appendix_d.printed_cited_radius.over(
        false_in(arguments.GAUSSIAN, errata.BORROWED_RADIUS, pinned.GAUSSIAN_NOISE)
    ),
    appendix_d.cited_radius.over(arguments.GAUSSIAN, reading="repaired"),
    appendix_d.self_normalised_bound.over(
        settings.REGRESSIONS, reading="repaired", neighbour=neighbours.NO_LOG
    ),
    appendix_d.radius_covers_bound.over(settings.CONSTANTS),
    appendix_d.linear_expectation.over(runs.VTR_UNCLIPPED),
    appendix_d.printed_value_expansion.over(runs.VTR_UNCLIPPED, neighbour=neighbours.WITH_THE_CLIP),
    appendix_d.value_expansion.over(runs.VTR_SHARP, neighbour=neighbours.CLIP_ON_ONE_SIDE),
    appendix_d.printed_cauchy_schwarz.over(
        false_in(runs.VTR_UNCLIPPED, errata.SUM_FOR_PRODUCT, replace(pinned.witness_b(), episodes=1))
    ),
    appendix_d.cauchy_schwarz.over(
        runs.VTR_SHARP, neighbour=neighbours.wider_event(appendix_d.cauchy_schwarz)
    ),
    appendix_d.printed_value_sandwich.over(runs.VTR_UNCLIPPED, neighbour=neighbours.WITH_THE_CLIP),
    appendix_d.value_sandwich.over(
        runs.VTR_SHARP, neighbour=neighbours.wider_event(appendix_d.value_sandwich)
    ),
    appendix_d.printed_optimism_step.over(runs.VTR_UNCLIPPED, neighbour=neighbours.WITH_THE_CLIP),
    appendix_d.optimism_step.over(runs.VTR_SHARP, neighbour=neighbours.wider_event(appendix_d.optimism_step)),
]


def _cite(lemma: Claim, source: str, remark: str = "") -> Claim:
    return lemma.over([replace(s, hypotheses=s.hypotheses + remark) for s in lemma.settings], source=source)


_TRANSPOSE = " The paper prints XᵀX in V_t, a number that cannot be added to a matrix; it is read as XXᵀ."
APPENDIX_E = [
    _cite(lemmas.azuma, "Lemma E.1"),
    _cite(lemmas.azuma_sampled, "Lemma E.1"),
    _cite(lemmas.log_det_potential, "Lemma E.2", _TRANSPOSE),
    _cite(lemmas.freedman, "Lemma E.3"),
]

BODY = SECTION_3 + SECTION_4 + SECTION_5 + SECTION_6_1 + SECTION_6_2
PAPER = Paper(
    "",
    TITLE,
    BODY + APPENDIX_B + APPENDIX_C + APPENDIX_D + APPENDIX_E + algebra.RESTATED,
    experiments=EXPERIMENTS,
)
