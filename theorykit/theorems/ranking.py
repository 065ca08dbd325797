"""The area under the ROC curve."""

from __future__ import annotations

from theorykit.theorems.outline import Theorem
from theorykit.theorems.steps import Have, hence


def _rate(score: str, members: str, sign: str) -> str:
    return f"sum(1[{score} {sign} t], {members})/abs({members[-1]})"


_WIDTH = f"{_rate('u(j)', 'j, M', '>=')} - {_rate('u(j)', 'j, M', '>')}"
_HEIGHT = f"({_rate('s(i)', 'i, P', '>=')} + {_rate('s(i)', 'i, P', '>')})/2"
AUC_IS_RANKING_PROBABILITY = Theorem(
    "auc-is-ranking-probability",
    "The area by trapezoids is the ranking probability",
    "The positives in P score s(i), the negatives in M score u(j), and T holds the thresholds. "
    "As the threshold passes t, the curve goes from the rates of scores above t to those of "
    "scores at least t.",
    f"sum(({_WIDTH})*{_HEIGHT}, t, T) = "
    "sum(sum(1[s(i) > u(j)] + 1[s(i) = u(j)]/2, i, P), j, M)/(abs(P)*abs(M))",
    "forall(u(j) in T, j, M)",
    [
        Have(
            f"forall({_WIDTH} = {_rate('u(j)', 'j, M', '=')}, t, T)",
            "a trapezoid's width is the share of the negatives that score $t$",
        ),
        Have(
            f"forall({_HEIGHT} = sum(1[s(i) > t] + 1[s(i) = t]/2, i, P)/abs(P), t, T)",
            "its mean height counts half of the positives that score $t$",
        ),
        hence(
            "multiply (1) by (2) and add up; each negative picks out its own threshold",
        ),
    ],
)
