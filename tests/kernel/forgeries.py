"""False goals, each with a use of a rule that is right in all but one respect."""

from fractions import Fraction

from tests.kernel.sampling import hypotheses as links
from tests.kernel.sampling import tree as t
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    Have,
    Instance,
    PowerDefined,
    Rearrange,
    Rewrite,
    Subdivide,
)
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.sums import Converges, Differences, SplitSum, Telescope, Termwise
from theorykit.terms import ONE, OO, ZERO, Rel, Sum, Var

x = Var("x")


def terms(text):
    return tuple(map(t, text.split("; "))) if text else ()


def of_k(text):
    return Sum(t(text), "k", ZERO, ZERO)


def monotone(start, stops, slope, vanishing=""):
    start = Rel(x, start[2:-3], OO) if start.endswith("oo") else t(start)
    return Monotone(x, start, links(stops), t(slope), terms(vanishing))


def concave(ends, slopes):
    return Concave(x, *links(ends), *terms(slopes))


def convex(at, bounds, slopes):
    return Convex(x, t(at), links(bounds), *terms(slopes))


FORGERIES = [
    (
        "abs(exp(x) - sum(x^k/factorial(k), k, 0, 1 - 1)) "
        "<= abs(x)^1/factorial(1)*(1 + 1)/(1 + 1 - abs(x))",
        Cite("remainder of exp, geometric", terms("x; 1")),
    ),
    ("abs(exp(x) - 1) <= abs(x)", Cite("remainder of exp, Lagrange's", terms("x; 1"))),
    (
        "abs(ln(1 - x) + sum(x^k/k, k, 1, 1)) <= abs(x)^(1 + 1)/((1 + 1)*(1 - abs(x)))",
        Cite("remainder of ln", terms("x; 1")),
    ),
    (
        "ln(factorial(2)) > 2*ln(2) - 2 + ln(2*pi*2)/2 + 1/(12*2)",
        Cite("Stirling's lower bound", terms("2")),
    ),
    (
        "ln(factorial(2)) < 2*ln(2) - 2 + ln(2*pi*2)/2 + 1/(12*2 + 1)",
        Cite("Stirling's upper bound", terms("2")),
    ),
    ("y^3 >= 0", Instance(t("x^3 >= 0"), links("x >= 0"), (x,), terms("y"))),
    ("x >= 0 |- y >= 0", Instance(t("x >= 0"), (), (x,), terms("y"))),
    ("y >= 0", Instance(t("sqrt(x) >= 0"), (), (x,), terms("y"))),
    ("y >= 0", Instance(t("x = x"), (), (x,), terms("sqrt(y)"))),
    ("y > 0", Instance(t("x > 0"), links("x > 0"), (x,), ())),
    ("x >= 0 |- x > 0", Assumption()),
    ("x < y |- y < x", Assumption()),
    ("ln(4) < 2*ln(2)", Evaluate()),
    ("exp(pi*sqrt(163))/10^9 in Z", Evaluate()),
    ("x > 0", Evaluate()),
    ("(-8)^(1/3)", Evaluate()),
    ("sum(1/k, k, 1, oo)", Evaluate()),
    ("x >= 0 |- x > 0", Bounds()),
    ("0 <= x <= 1/2; y >= 0 |- x^y < 1", Bounds()),
    ("x > 0", Bounds(links("x > 1"))),
    ("x > 0", Bounds(links("x >= 1 + 0/0"))),
    ("x >= 0", Bounds(links("sqrt(x) >= 0; x + 0*sqrt(x) >= 0"))),
    ("x <= 0 |- x > 0", Bounds(links("1 + 0*ln(x) < 0"))),
    ("x <= 1", Subdivide(x, (Fraction(0), Fraction(1)))),
    ("x >= 0", Subdivide(x, (Fraction(0), Fraction(1)))),
    ("x^2 > 0", Subdivide(x, (Fraction(0),))),
    ("x^2 > 0", Rearrange(t("x^2 >= 0"))),
    ("x > 0", Rearrange(t("1 > 0"))),
    ("x > 0", Rearrange(t("1 > 0"), x)),
    ("x != 0 |- x > 0", Rearrange(t("1 > 0"), x)),
    ("x != 0", Rearrange(t("1 != 0"), x)),
    ("x^2 > 0", Rearrange(t("1/(1/x)^2 > 0"))),
    ("x >= 0", Rearrange(t("sqrt(x)^2 >= 0"))),
    ("sqrt(x^2) = x", Rearrange(t("0 = 0"))),
    ("sqrt(x^2) = x", Rearrange(t("0 = 0"), ONE, links("x >= 0"))),
    ("y >= 0 |- 0^y = 0", Rearrange(t("0 = 0"), ONE, links("y >= 0"))),
    ("floor(x) = x", Rearrange(t("0 = 0"))),
    ("x in Z |- floor(x/2) = x/2", Rearrange(t("0 = 0"))),
    ("exp(x) > 1 + x", Cite("tangent to exp", (x,))),
    ("x <= 0 |- x > 0", Cite("strictness", (x, ZERO))),
    ("x >= 0 |- x > 0", Cite("strictness", (x, ZERO))),
    ("x <= 0 |- x <= -1", Cite("raise to a power", terms("x; -1; 1/0"))),
    ("-1 <= x <= 0 |- x = 0", Cite("no such fact", ())),
    ("x < 0", Cite("take logarithms, strictly", (x, ZERO))),
    ("sum(2^k, k, 0, oo)", Cite("geometric series", terms("2"))),
    ("sum(2^k, k, 0, oo)", Cite("geometric series", terms("1/2"))),
    ("x >= 0 |- x^y", PowerDefined(0)),
    ("y in Z |- x^y", PowerDefined(1)),
    ("y >= 0 |- x^y", PowerDefined(1)),
    ("x >= 0 |- x^y", PowerDefined(2)),
    ("y >= 0 |- x^y", PowerDefined(2)),
    ("y in Z |- x^y", PowerDefined(3)),
    ("x != 0 |- x^y", PowerDefined(3)),
    ("x^y", PowerDefined(4)),
    ("x > 0", Have(t("x > 0"))),
    ("x >= 0", Have(t("sqrt(x) >= 0"))),
    ("1/k > 0", Have(t("sum(1/k, k, 0, 2) < 0"))),
    ("x != 0", Cases(t("x > 0"))),
    ("x != 0", Cases(t("x = 0"))),
    ("x != 0", Cases(t("1/x > 0"))),
    ("x > 0", Contradict(t("x^2 < 0"))),
    ("x < 0 |- x > 0", Contradict(t("x < 0"))),
    ("x > 0", Rewrite(x, ONE)),
    ("x >= 0", Rewrite(x, t("sqrt(x)^2"))),
    ("x = 1 |- sum(x, x, 1, 2) = 2", Rewrite(x, ONE)),
    ("x = y |- sum(x*y, y, 1, 2) = 5", Rewrite(x, t("y"))),
    ("x >= 0", monotone("x >= 0", "", "1")),
    ("x >= 0 |- x > 0", monotone("x >= 0", "", "1")),
    ("x >= 0 |- x - 1 >= 0", monotone("x >= 0", "", "1")),
    ("x >= 0 |- -x >= 0", monotone("x >= 0", "", "1")),
    ("x >= 0 |- -x >= 0", monotone("x >= 0", "", "-1")),
    ("x <= 0 |- x >= 0", monotone("x <= 0", "", "1")),
    ("x > 0 |- 0*x > 0", monotone("x > 0", "", "0")),
    ("x >= 0 |- x = 0", monotone("x >= 0", "", "1")),
    ("x >= 0 |- x - x^2 >= 0", monotone("x >= 0", "x <= 1/2", "1 - 2*x")),
    ("x >= 1 |- x^2 - 2*x >= 0", monotone("x >= 0", "", "2*x - 2")),
    ("x >= 1 |- x^2 - 2*x >= 0", monotone("x >= 0", "x >= 1", "2*x - 2")),
    ("x >= -1 |- -1/x >= 0", monotone("x >= -1", "", "1/x^2")),
    ("x >= 0 |- -x >= 0", monotone("x >= x - 0", "", "-1")),
    ("x >= 0 |- -x >= 0", monotone("x >= 0", "x <= x", "-1")),
    ("x >= 0 |- floor(-x) >= 0", monotone("x >= 0", "", "0")),
    ("0 < x < 1/3 |- x*ln(x) >= 0", monotone("x < 1/3", "x > 0", "ln(x) + 1", "x*ln(x)")),
    ("x > 1 |- -1/x >= 0", monotone("x > 1", "", "1/x^2", "1/x")),
    ("x > 1 |- -1/x >= 0", monotone("x > oo", "", "1/x^2", "1/x")),
    ("0 <= x <= 1 |- x^2 - x >= 0", concave("x >= 0; x <= 1", "2*x - 1; 2")),
    ("0 <= x <= 1 |- x^2 - x >= 0", concave("x >= 0; x <= 1", "2*x - 1; -2")),
    ("0 <= x <= 1 |- x^2 - x >= 0", concave("x >= 0; x <= 1", "0; 0")),
    ("0 <= x < 1 |- x - x^2 > 0", concave("x >= 0; x < 1", "1 - 2*x; -2")),
    ("0 < x <= 1 |- x - x^2 > 0", concave("x > 0; x <= 1", "1 - 2*x; -2")),
    ("0 < x < 1 |- 0*x > 0", concave("x > 0; x < 1", "0; 0")),
    ("0 <= x <= 2 |- x - x^2 >= 0", concave("x >= 0; x <= 2", "1 - 2*x; -2")),
    ("-1 <= x <= 1 |- x - x^2 >= 0", concave("x >= -1; x <= 1", "1 - 2*x; -2")),
    ("0 <= x |- x - x^2 >= 0", concave("x >= 0; x <= 1", "1 - 2*x; -2")),
    ("x <= 1 |- x - x^2 >= 0", concave("x >= 0; x <= 1", "1 - 2*x; -2")),
    ("x >= 1 |- x - x^2 >= 0", concave("x >= 0; x >= 1", "1 - 2*x; -2")),
    ("0 <= x <= 1 |- x - x^2 = 0", concave("x >= 0; x <= 1", "1 - 2*x; -2")),
    ("x = 1 |- -x >= 0", concave("x >= 1; x <= 1", "-1; 0")),
    ("-1 <= x <= 1 |- 1 - 1/x^2 >= 0", concave("x >= -1; x <= 1", "2/x^3; -6/x^4")),
    ("-1 <= x <= 1 |- sqrt(x^2) - 1 >= 0", concave("x >= -1; x <= 1", "x/sqrt(x^2); 0")),
    ("x^2 > 0", convex("0", "", "2*x; 2")),
    ("x^2 = 0", convex("0", "", "2*x; 2")),
    ("x^2 - 1 >= 0", convex("1", "", "2*x; 2")),
    ("-x^2 >= 0", convex("0", "", "-2*x; -2")),
    ("-x^2 >= 0", convex("0", "", "-2*x; 2")),
    ("-x^2 >= 0", convex("0", "", "0; 0")),
    ("x^3 - 3*x + 2 >= 0", convex("1", "x > 0", "3*x^2 - 3; 6*x")),
    ("x > 0 |- x^3 - 3*x - 2 >= 0", convex("-1", "x > 0", "3*x^2 - 3; 6*x")),
    ("x^2 + 2/x - 3 >= 0", convex("1", "x > -1", "2*x - 2/x^2; 2 + 4/x^3")),
    ("x in Z |- x >= 0", Induction(x, ZERO)),
    ("x >= 0 |- floor(x) = x", Induction(x, ZERO)),
    ("x in Z; x >= 1 |- floor(x) < x", Induction(x, t("1/2"))),
    ("x in Z; x >= 0 |- x >= 1", Induction(x, ZERO)),
    ("x in Z; x >= 0 |- x <= 3", Induction(x, ZERO)),
    ("x in Z; x >= 0 |- x <= 3", Induction(x, ZERO, links("x <= 3"))),
    ("x in Z; 0 <= x <= 4 |- x <= 3", Induction(x, ZERO, links("x <= 4"))),
    ("x in Z; x >= 3 |- x < 0", Induction(x, ZERO, links("x >= 2"))),
    ("x in Z; x >= 3 |- x < 1", Induction(x, ZERO)),
    ("x in Z; x >= 0 |- 1/(1 - x) > 0", Induction(x, ZERO)),
    ("sum(k, k, 1, 2) != sum(3 - k, k, 1, 2)", Termwise()),
    ("sum(1, k, 1, x) > 0", Termwise()),
    ("sum(1, k, 1, 2) = sum(1, k, 1, 3)", Termwise()),
    ("sum(k, k, 1, 2) = sum(k, k, 2, 3)", Termwise()),
    ("sum(1/2^k, k, 0, oo) = sum(1/2^k, k, 0, 3)", Termwise()),
    ("sum(1, k, 1, 2) <= 1", Termwise()),
    ("k = 1 |- sum(k, k, 1, 2) = sum(1, j, 1, 2)", Termwise()),
    ("sum(k, k, 1, 3) = sum(k, k, 1, 2) + sum(k, k, 2, 3)", SplitSum()),
    ("sum(k, k, 1, 3) = sum(k, k, 1, 4) + sum(k, k, 5, 3)", SplitSum()),
    ("sum(k, k, 2, 3) = sum(k, k, 2, 0) + sum(k, k, 1, 3)", SplitSum()),
    ("sum(k, k, 1, 3) = sum(k, k, 1, 1) + sum(k, k, 2, 4)", SplitSum()),
    ("sum(k, k, 1, 3) = sum(k, k, 1, 1) + sum(1, k, 2, 3)", SplitSum()),
    ("sum(k, k, 1, 3) = sum(k, k, 1, 1) + sum(k, j, 2, 3)", SplitSum()),
    ("sum(1/k, k, 1, oo)", Converges(t("sum(1/k, k, 1, oo)"), ONE)),
    ("sum(1/k, k, 1, oo)", Converges(t("sum(1/k, k, 1, 3)"), ONE)),
    ("sum(1/k, k, 1, oo)", Converges(t("sum(1/k^2, k, 1, oo)"), ONE)),
    ("sum(-1/k, k, 1, oo)", Converges(ZERO, ONE, dominated=True)),
    ("sum(1/k, k, 1, oo)", Converges(t("sum(2*(k - floor(k))/(k + 1/2), k, 1, oo)"), t("3/2"))),
    ("sum(1/2^k, k, 0, oo) = 1", Converges(t("sum(1/2^k, k, 0, oo)"), ZERO)),
    (
        "sum(1/k, k, 1, oo)",
        Converges(t("sum(2*(k - floor(k))/(k - 1/2), k, 1, oo)"), ONE, t("1/2")),
    ),
    ("sum(1, k, 1, oo)", Telescope(of_k("-k"))),
    ("sum(0, k, 1, oo) = 1 - 0^(1/1)", Telescope(of_k("1 - 0^(1/k)"))),
    ("sum(1/k, k, 1, oo)", Telescope(of_k("1/k"))),
    ("sum(1/(k*(k + 1)), k, 1, oo) = 1 + 1/1", Telescope(of_k("1 + 1/k"))),
    ("sum(1/(k*(k + 1)), k, 1, oo) = 2", Telescope(of_k("1/k"))),
    ("sum(1, k, 1, oo)", Telescope(of_k("1/k*ln(-k)"))),
    ("sum(1, k, 1, x) = x + 1 - 1", Differences(of_k("k"))),
    ("x >= 0 |- sum(2, k, 1, x) = x + 1 - 1", Differences(of_k("k"))),
    ("x >= 0 |- sum(1, k, 1, x) = x + 1", Differences(of_k("k"))),
    (
        "sum(min(2, -1/(k*(k + 1) + 0^abs(k*(k + 1)))), k, -2, 1) = 1/(1 + 1) - 1/(-2)",
        Differences(of_k("1/k")),
    ),
]
