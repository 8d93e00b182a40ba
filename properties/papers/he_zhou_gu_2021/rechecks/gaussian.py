"""The radius that Appendix D.1 cites, against the exact law of a ridge estimate under Gaussian noise."""

from properties.exact import IN_INTERVALS, ExactSides, Witness, enclose, log, read, sqrt


def cited_radius(witness: Witness) -> str:
    """Confirm that the regression in `witness` leaves the radius more often than δ/H.

    With n features H and λ = H², θ_k − θ* is normal with mean −λθ*/Σ and variance nH⁴/Σ².
    """
    x = read(witness["instance"])
    h, n, truth, delta = (enclose(x[name]) for name in ("horizon", "samples", "truth", "delta"))
    ridge = h**2
    gram = ridge + n * h**2
    radius = h * sqrt(log((h + (n + 1) * h**3 / ridge) / delta)) + sqrt(ridge) * abs(truth)
    mean, deviation = -ridge * truth / gram, sqrt(n) * h**2 / gram
    tails = (((radius / sqrt(gram) + shift) / (deviation * sqrt(2))).erfc() / 2 for shift in (mean, -mean))
    sides = ExactSides("the probability of failure", sum(tails), "δ/H", delta / h)
    return f"{IN_INTERVALS} on the exact normal law, {sides.refutation()}."
