"""Section 5: the results for linear mixture MDPs. Theorem 5.2 with the clip is `section_4.regret_bound`."""

from collections.abc import Iterator
from dataclasses import replace

from properties.harness import Comparison, Figure
from properties.harness.judge.decorators import statement

from ..bounds import Problem
from ..instances import Gamble
from ..quantities.lock_in import when_locked_in
from . import section_4
from .section_4 import SHARED_PROOF, grows_at_most_like


@statement(
    "regret-bound",
    source="Theorem 5.2",
    formula=r"\mathrm{Regret}(K) \le \frac{4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)}{\mathrm{gap}_{\min}}"
    r" \iota + \frac{16 H^2 |\log\delta|}{3}",
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
)
def printed_regret_bound(x: Gamble) -> Comparison:
    """With probability 1 − 2(K+1)H log(H/gap_min) δ − δ log T, the regret of UCRL-VTR is polylogarithmic in
    T. The last term is given the sign that favours the theorem."""
    return when_locked_in("regret-bound", x, x.horizon, "regret after a lucky start")


@statement(
    "expected-regret-growth",
    source="Remark 5.3",
    formula=r"\text{the bound on } \mathbb{E}[\mathrm{Regret}(K)] \text{ is } O(\iota \log^3 T)",
    uses=["regret-bound", "failure-cost"],
)
def grows_like_log_cubed(x: Problem) -> Iterator[Comparison | Figure]:
    """Apart from ι, the bound on the expected regret grows no faster than log³T. The rate is measured as the
    exponent of log T between K and K² episodes. The remark names Theorem 4.4, which is read as 5.2."""
    return grows_at_most_like(x, 3)


printed_lower_bound, lower_bound = (
    replace(theorem, source="Theorem 5.4", uses=("hard-instance-mixture", *SHARED_PROOF))
    for theorem in (section_4.printed_lower_bound, section_4.lower_bound)
)
