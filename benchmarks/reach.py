"""What it would cost to take each upper bound past its threshold: the last table of docs/engine.md."""

import time
from dataclasses import replace

import numpy as np

import linrl.engine.simulation
from linrl.models import LinearMDP
from properties.harness.compare.evaluation import evaluate
from properties.papers.he_zhou_gu_2021.appendix_b import lemma_b_4, lemma_b_5
from properties.papers.he_zhou_gu_2021.experiments import models
from properties.papers.he_zhou_gu_2021.section_6 import lemma_6_2, lemma_6_3
from properties.papers.he_zhou_gu_2021.sections_3_to_5 import theorem_4_4, theorem_5_2
from properties.papers.he_zhou_gu_2021.shared.algorithm_1 import two_arms
from properties.papers.he_zhou_gu_2021.shared.algorithm_2 import known_kernel
from properties.papers.he_zhou_gu_2021.shared.notation import LSVI, THRESHOLD_FIGURE, VTR
from properties.runs import Run

EPISODES = 2 * 10**6

MODELS = {
    "LSVI-UCB, two arms": two_arms(),
    "LSVI-UCB, two arms twice": LinearMDP(np.eye(2)[None], np.ones((2, 2, 1)), np.array([[0.0, 1.0]] * 2)),
    "LSVI-UCB, hard instance": models.hard("LSVI-UCB", 0.1),
    "UCRL-VTR, known kernel": known_kernel(np.ones((1, 2, 1)), np.array([[0.0, 1.0]]), 2),
    "UCRL-VTR, two coins": models.two_coins(),
    "UCRL-VTR, hard instance": models.hard("UCRL-VTR", 0.1),
}
CLAIMS = {
    LSVI: (lemma_6_2.count_bound, lemma_6_3.gap_sum_bound, theorem_4_4.regret_bound),
    VTR: (lemma_b_4.count_bound, lemma_b_5.gap_sum_bound, theorem_5_2.regret_bound),
}

if __name__ == "__main__":
    linrl.engine.simulation.LONG_RUN = 0  # the kernel that nearly all of such a run would use
    print("| Model | d, H, gap_min | Lemma 6.2, B.4 | Lemma 6.3, B.5 | Theorem 4.4, 5.2 |")
    print("|---|---|--:|--:|--:|")
    for name, model in MODELS.items():
        run = Run(model, EPISODES)
        cells = [name, f"{model.dimension}, {model.horizon}, {run.gap_min:.2g}"]
        for claim in CLAIMS[run.algorithm]:
            evaluate(claim, replace(run, episodes=100), None)
            started = time.process_time()
            threshold = evaluate(claim, run, None).figures[THRESHOLD_FIGURE]
            hours = (time.process_time() - started) / EPISODES * threshold / 3600
            cells.append(f"{threshold:.1e}: {float(f'{hours:.2g}'):,g} h")
        print("|", " | ".join(cells), "|", flush=True)
