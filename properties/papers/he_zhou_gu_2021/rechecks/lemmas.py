"""The lemmas about runs, each written from the paper as what it asserts of the latest episode."""

from itertools import accumulate

from properties.exact import ExactSides, enclose, log

from .algorithms import Episode
from .histories import Assertions


def elliptical_potential(episode: Episode) -> Assertions:
    """Lemmas 6.6 and B.3, for all the episodes up to `episode` and for the worst subset of each size."""
    plan, model = episode.plan, episode.plan.model
    ridge = enclose(plan.run.ridge if model.linear else 1)
    bound = "2d log(1 + k/λ)" if model.linear else "2d log(1 + k)"
    for h in range(model.horizon):
        widths = [each.taken(each.plan.width, h) for each in episode.so_far]
        squares = [width * width for width in widths]
        for size, total in enumerate(accumulate(sorted(squares, key=lambda x: x.lower(), reverse=True)), 1):
            sides = ExactSides("Σ‖φ‖²", total, bound, 2 * model.dimension * log(1 + size / ridge))
            yield {"size": size, "h": h}, sides
        yield {"h": h}, sides


def confidence_set(episode: Episode) -> Assertions:
    """Lemma 6.4 or B.1 in `episode`. In the former, Q^π + P(V^k − V^π) = r + PV^k for every π."""
    plan, model = episode.plan, episode.plan.model
    if model.linear:
        for h, s, a in model.cells:
            error = abs(plan.fit[h][s][a] - plan.backup(h, s, a))
            yield {"h": h, "s": s, "a": a}, ExactSides("|Δ|", error, "β‖φ‖", plan.beta * plan.width[h][s][a])
    else:
        for h in range(model.horizon):
            yield {"h": h}, ExactSides("‖θ_k − θ‖", plan.radius(h), "β_k", plan.beta)


def optimism(episode: Episode) -> Assertions:
    """Lemma 6.5, or the second part of Lemma B.2, in `episode`."""
    plan, model = episode.plan, episode.plan.model
    for h, s, a in model.cells:
        yield {"h": h, "s": s, "a": a}, ExactSides("Q*", model.q_star[h][s][a], "Q^k", plan.q[h][s][a])


def estimation_error(episode: Episode) -> Assertions:
    """The first part of Lemma B.2 in `episode`, with Q^{π_k} = r + PV^{π_k} added to both sides."""
    plan = episode.plan
    for h, s, a in plan.model.cells:
        bound = plan.backup(h, s, a) + 2 * plan.beta * plan.width[h][s][a]
        yield {"h": h, "s": s, "a": a}, ExactSides("Q^k", plan.q[h][s][a], "r + PV^k + 2β_k‖φ_V‖", bound)
