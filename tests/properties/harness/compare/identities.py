"""True identities and tight inequalities, as a theorist would write them.

Each takes a factor c. It is true at c = 1, and false at any c a little above 1.
"""

import math

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special

from properties.harness import at_least, at_most, equal


def vectors(low, high, shape=4):
    return arrays(float, shape, elements=st.floats(low, high))


def pairs(strategy):
    return st.tuples(strategy, strategy)


UNIT, SIGNED, POSITIVE = st.floats(0, 1), vectors(-3, 3), vectors(0, 1)
HUGE, SUBNORMAL, OFFSET = vectors(-1e300, 1e300), vectors(-1e-310, 1e-310), vectors(1e5, 1e5 + 3, (2, 4))
SINGLES = arrays(np.float32, 6, elements=st.floats(-1, 1, width=32))
LAWS = vectors(1e-200, 1).map(lambda w: w / w.sum())
MATRICES, EYE, norm = vectors(-1, 1, (3, 3)), np.eye(3), np.linalg.norm


def softmax(x):
    weights = np.exp(x - x.max())
    return weights / weights.sum()


def kl(p, q):
    return np.sum(p * np.log(p / q))


def gram(a):
    return EYE + a @ a.T


def sherman_morrison(a, c):
    inverse, u = np.linalg.inv(gram(a)), a[0]
    updated = inverse - np.outer(inverse @ u, inverse @ u) / (1 + u @ inverse @ u)
    return equal(c * np.linalg.inv(gram(a) + np.outer(u, u)), updated)


def determinant_lemma(a, c):
    growth = np.linalg.slogdet(gram(a) + np.outer(a[0], a[0]))[1] - np.linalg.slogdet(gram(a))[1]
    return equal(c * growth, np.log1p(a[0] @ np.linalg.solve(gram(a), a[0])))


def projection(a, c):
    q = np.linalg.qr(gram(a)[:, :2])[0]
    inside = q @ (q.T @ a[0])
    return equal(c * (inside @ inside), inside @ a[0])


def welford(x, c):
    mean = squares = 0
    for n, value in enumerate(x, 1):
        step = value - mean
        mean += step / n
        squares += step * (value - mean)
    return equal(c * squares / len(x), np.var(x))


def bellman(a, c):
    moves = np.array([softmax(row) for row in a])
    v = np.linalg.solve(EYE - 0.99 * moves, a[0])
    return equal(v - 0.99 * moves @ v, c * a[0])


IDENTITIES = {
    "deviations": (SIGNED, lambda x, c: equal(np.sum(c * x - np.mean(x)), 0)),
    "deviations, subnormal": (SUBNORMAL, lambda x, c: equal(np.sum(c * x - np.mean(x)), 0)),
    "deviations, thirds": (vectors(-3, 3, 5), lambda x, c: equal(np.sum(c * x - np.mean(x)), 0)),
    "deviations, huge": (HUGE, lambda x, c: equal(np.sum(c * x - np.mean(x)), 0)),
    "deviations by fsum": (vectors(-3, 3, 5), lambda x, c: equal(math.fsum(c * x - math.fsum(x) / 5), 0)),
    "variance": (SIGNED, lambda x, c: equal(np.mean(x**2) - np.mean(x) ** 2, c * np.var(x))),
    "variance, huge": (HUGE, lambda x, c: equal(np.mean(x**2) - np.mean(x) ** 2, c * np.var(x))),
    "variance, subnormal": (SUBNORMAL, lambda x, c: equal(np.mean(x**2) - np.mean(x) ** 2, c * np.var(x))),
    "deviation": (vectors(-3, 3, 3), lambda x, c: equal(np.sqrt(np.mean(x**2) - x.mean() ** 2), c * x.std())),
    "variance by pairs": (SIGNED, lambda x, c: equal(np.mean((x[:, None] - x) ** 2) / 2, c * x.var())),
    "Welford": (SIGNED, welford),
    "Popoviciu": (SIGNED, lambda x, c: at_most(c * x[:2].var(), np.ptp(x[:2]) ** 2 / 4)),
    "covariance": (
        OFFSET,
        lambda x, c: equal((x[0] * x[1]).mean() - x[0].mean() * x[1].mean(), c * np.cov(x, bias=True)[0, 1]),
    ),
    "softmax sums to 1": (vectors(-800, 800), lambda x, c: equal(c * softmax(x).sum(), 1)),
    "softmax, shifted": (vectors(-50, 50), lambda x, c: equal(c * softmax(x + 100), special.softmax(x))),
    "logsumexp": (vectors(-50, 50), lambda x, c: equal(np.log(np.exp(x).sum()), c * special.logsumexp(x))),
    "logsumexp, overflowing": (vectors(0, 2000), lambda x, c: at_least(np.log(np.exp(x).sum()), c * x.max())),
    "logsumexp above": (POSITIVE, lambda x, c: at_most(c * special.logsumexp(x), x.max() + np.log(4))),
    "Gibbs": (
        SIGNED,
        lambda x, c: equal(softmax(x) @ x + special.entr(softmax(x)).sum(), c * special.logsumexp(x)),
    ),
    "KL": (pairs(LAWS), lambda x, c: equal(kl(*x), c * special.rel_entr(*x).sum())),
    "KL to uniform": (LAWS, lambda p, c: equal(c * kl(p, 0.25), np.log(4) + p @ np.log(p))),
    "entropy": (LAWS, lambda p, c: at_most(c * special.entr(p).sum(), math.log(4))),
    "total variation": (
        pairs(LAWS),
        lambda x, c: equal(c * abs(x[0] - x[1]).sum() / 2, 1 - np.minimum(*x).sum()),
    ),
    "Hellinger": (
        pairs(LAWS),
        lambda x, c: equal(c * norm(np.sqrt(x[0]) - np.sqrt(x[1])) ** 2, 2 - 2 * np.sqrt(x[0] * x[1]).sum()),
    ),
    "Cauchy–Schwarz": (pairs(SIGNED), lambda x, c: at_most(c * (x[0] @ x[1]), norm(x[0]) * norm(x[1]))),
    "triangle, huge": (pairs(HUGE), lambda x, c: at_most(c * norm(x[0] + x[1]), norm(x[0]) + norm(x[1]))),
    "norms, subnormal": (SUBNORMAL, lambda x, c: at_most(c * abs(x).max(), norm(x))),
    "hypot": (SIGNED, lambda x, c: equal(c * math.hypot(*x), norm(x))),
    "math.sqrt": (st.floats(0, 1e150), lambda x, c: equal(math.sqrt(x * x), c * x)),
    "math.sqrt, huge": (st.floats(0, 1e300), lambda x, c: equal(math.sqrt(x * x), c * x)),
    "math.log": (st.floats(1e-300, 1), lambda x, c: equal(math.log(x * x), 2 * c * math.log(x))),
    "math.exp": (st.floats(0, 1000), lambda x, c: at_least(math.log(1 + math.exp(x)), c * x)),
    "polarisation": (
        pairs(SIGNED),
        lambda x, c: equal(norm(x[0] + x[1]) ** 2 - norm(x[0] - x[1]) ** 2, 4 * c * (x[0] @ x[1])),
    ),
    "spectral norm": (MATRICES, lambda a, c: at_most(c * norm(a, 2), norm(a))),
    "singular values": (MATRICES, lambda a, c: equal(c * norm(a, 2) ** 2, np.linalg.eigvalsh(a.T @ a)[-1])),
    "eigenvalues": (MATRICES, lambda a, c: equal(np.linalg.eigvalsh(a + a.T).sum(), 2 * c * np.trace(a))),
    "semidefinite": (MATRICES, lambda a, c: at_least(np.linalg.eigvalsh(a @ a.T), (c - 1) * a[0, 0] ** 2)),
    "inverse": (MATRICES, lambda a, c: equal(gram(a) @ np.linalg.inv(gram(a)), c * EYE)),
    "Cholesky": (MATRICES, lambda a, c: equal((low := np.linalg.cholesky(gram(a))) @ low.T, c * gram(a))),
    "determinants": (MATRICES, lambda a, c: equal(np.linalg.det(a @ a), c * np.linalg.det(a) ** 2)),
    "Sherman–Morrison": (MATRICES, sherman_morrison),
    "determinant lemma": (MATRICES, determinant_lemma),
    "projection": (MATRICES, projection),
    "Bellman": (MATRICES, bellman),
    "telescope, huge": (HUGE, lambda x, c: equal(np.diff(x).sum(), c * (x[-1] - x[0]))),
    "cumsum": (SIGNED, lambda x, c: equal(np.diff(np.cumsum(x)), c * x[1:])),
    "cumsum, float32": (SINGLES, lambda x, c: equal(np.diff(np.cumsum(x)), c * x[1:])),
    "variance, float32": (SINGLES, lambda x, c: equal((x * x).mean() - x.mean() ** 2, c * x.var())),
    "cast to float32": (SIGNED, lambda x, c: equal(x.astype(np.float32).sum(), c * x.sum())),
    "fsum": (st.lists(st.floats(-1e9, 1e9), max_size=9), lambda x, c: equal(math.fsum(x), c * sum(x))),
    "geometric sum": (
        st.floats(0, 1, exclude_max=True),
        lambda g, c: equal(sum(g**t for t in range(9)), c * (1 - g**9) / (1 - g)),
    ),
    "at least one success": (
        st.floats(1e-300, 1),
        lambda p, c: at_least(1 / (1 - (1 - p) ** 3), c / (3 * p)),
    ),
    "sigmoid": (st.floats(-800, 800), lambda x, c: equal(special.expit(x), c * (1 - special.expit(-x)))),
    "logit": (st.floats(-30, 30), lambda x, c: equal(special.logit(special.expit(x)), c * x)),
    "erf": (st.floats(-9, 9), lambda x, c: equal(special.erfc(x), c * (1 - special.erf(x)))),
    "gamma": (
        st.floats(1e-300, 1e6),
        lambda x, c: equal(special.gammaln(x + 1) - special.gammaln(x), c * np.log(x)),
    ),
    "log cosh": (st.floats(-9, 9), lambda x, c: at_most(c * math.log(math.cosh(x)), x * x / 2)),
    "softplus": (st.floats(-99, 99), lambda x, c: equal(np.logaddexp(0, x) - np.logaddexp(0, -x), c * x)),
    "harmonic": (
        st.integers(1, 99),
        lambda n, c: equal(c * sum(1 / t / (t + 1) for t in range(1, n + 1)), n / (n + 1)),
    ),
    "roots": (
        st.integers(1, 2**53),
        lambda n, c: equal(c * (np.sqrt(n + 1) - np.sqrt(n)), 1 / (np.sqrt(n + 1) + np.sqrt(n))),
    ),
    "roots as powers": (
        st.integers(1, 2**53),
        lambda n, c: equal(c * ((n + 1) ** 0.5 - n**0.5), 1 / ((n + 1) ** 0.5 + n**0.5)),
    ),
    "reciprocals": (
        st.tuples(UNIT, st.integers(10**9, 10**12)),
        lambda x, c: equal(c * x[0] * (1 / x[1] - 1 / (x[1] + 1)), x[0] / x[1] / (x[1] + 1)),
    ),
    "factorials": (
        st.integers(10**7, 10**9),
        lambda n, c: equal(special.gammaln(n + 1) - special.gammaln(n), c * np.log(n)),
    ),
    "scaled factorials": (
        st.tuples(UNIT, st.integers(10**7, 10**9)),
        lambda x, c: equal(x[0] * (math.lgamma(x[1] + 1) - math.lgamma(x[1])), c * x[0] * math.log(x[1])),
    ),
    "discounting": (st.integers(1, 5000), lambda n, c: equal(0.5**n * 2**n, c)),
}
