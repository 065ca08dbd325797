"""Sums of binomial terms: their formulas, and an evaluator that encloses long ones quickly."""

from __future__ import annotations

from flint import arb, ctx, fmpq

from theorykit.kernel.values import Evaluator, Value
from theorykit.terms import ZERO, Call, Expr, Operand, Sum, Var, call, number

_I = Var("i")


def lower_tail(last: Operand, n: Expr, p: Expr) -> Expr:
    """Return the chance of at most `last` heads in `n` tosses of a coin with bias `p`."""
    return Sum(call("binomial", n, _I) * p**_I * (1 - p) ** (n - _I), _I.name, ZERO, number(last))


def small_subsets(last: Operand, n: Expr) -> Expr:
    """Return how many subsets of `n` things have at most `last` members."""
    return Sum(call("binomial", n, _I), _I.name, ZERO, number(last))


class TailEvaluator(Evaluator):
    """The kernel's evaluator, but those two sums take about sqrt(last) terms, not all of them."""

    def value(self, expr: Expr) -> Value:
        """Return the value of an expression."""
        match expr:
            case Sum(Call("binomial", (n, _)), hi=last) if expr == small_subsets(last, n):
                size = self.integer(n)
                return arb(2) ** size * enclose_tail(self.integer(last), size, fmpq(1, 2))
            case Sum(Call("*", (Call("*", (Call(args=(n, _)), Call(args=(p, _)))), _)), hi=last):
                bias = self.value(p) if expr == lower_tail(last, n, p) else None
                if isinstance(bias, fmpq) and 0 < bias < 1:
                    return enclose_tail(self.integer(last), self.integer(n), bias)
        return super().value(expr)


# Below the mode, each term is a smaller fraction of the one above it than the last was. So the
# terms are added downwards, and what is left is at most a geometric series, which goes into the
# ball's radius. Above the mode, the other tail is summed in the same way.
def enclose_tail(last: int, n: int, p: fmpq) -> arb:
    """Return a ball around `lower_tail(last, n, p)`, at the precision in force, for 0 < p < 1."""
    if not 0 <= last < n:
        return arb(int(last >= n))
    if last > (n + 1) * p:
        return 1 - enclose_tail(n - last - 1, n, 1 - p)
    heads, tails = arb(p), arb(1 - p)
    ways = arb(n).bin(min(last, n - last))
    term = total = ways * (last * heads.log() + (n - last) * tails.log()).exp()
    odds, negligible = tails / heads, term * arb(2) ** -ctx.prec
    for i in range(last, 0, -1):
        ratio = odds * i / (n - i + 1)
        term *= ratio
        if term < negligible and ratio < 1:
            return total.union(total + term / (1 - ratio))
        total += term
    return total
