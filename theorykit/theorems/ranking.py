"""The area under the ROC curve."""

from __future__ import annotations

from theorykit.theorems.outline import Theorem


def _rate(score: str, members: str, sign: str) -> str:
    return f"sum(1[{score} {sign} t], {members})/abs({members[-1]})"


_WIDTH = f"{_rate('u(j)', 'j, M', '>=')} - {_rate('u(j)', 'j, M', '>')}"
_HEIGHT = f"({_rate('s(i)', 'i, P', '>=')} + {_rate('s(i)', 'i, P', '>')})/2"
AUC_IS_RANKING_PROBABILITY = Theorem(
    "auc-is-ranking-probability",
    "The area by trapezoids is the ranking probability",
    "The positives in P score s(i), the negatives in M score u(j), and T holds the thresholds. "
    "As the threshold passes t, the curve goes from the rates of scores above t to those of "
    "scores at least t. Exchange the sums: each negative then picks out its own threshold.",
    f"sum(({_WIDTH})*{_HEIGHT}, t, T) = "
    "sum(sum(1[s(i) > u(j)] + 1[s(i) = u(j)]/2, i, P), j, M)/(abs(P)*abs(M))",
    "forall(u(j) in T, j, M)",
)
