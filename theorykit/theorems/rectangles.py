"""Learning a rectangle by the tightest fit: in the plane, and with any number of sides.

A rectangle is a member h of a class H, and `label(h, x)` is 1 for the points x inside it.
"""

from __future__ import annotations

from typing import NamedTuple

from theorykit.theorems.failures import ACCURACY, EXACT_MISS, MISS, SAMPLE
from theorykit.theorems.outline import Auxiliary, Theorem, lemma
from theorykit.theorems.steps import (
    At,
    Cases,
    Counterexample,
    Extreme,
    Have,
    Move,
    Total,
    Use,
    hence,
)

_WRONG = "label(h, X[1]) != label(c, X[1])"
_ERROR = f"forall(error(h) = Pr[{_WRONG}], h, R)"


def _positive(x: str) -> str:
    return f"label(c, {x}) = 1"


def _one_side(miss: Auxiliary, bound: str) -> Auxiliary:
    """Return the lemma that the fit seldom stops short of a strip. `miss` has the same bound."""
    top, missed = "sup(z(X[i]), i, 1, n)", "forall(z(X[i]) < w, i, 1, n)"
    implied = Have(
        f"1[Y < w] <= 1[{missed}]", by=[Cases("Y < w", [Have(missed, by=[At(1, ["i"])])])]
    )
    return lemma(
        "one side",
        "The strip is where z is w or more, and Y is the edge of the fit.",
        f"Pr[Y < w] <= {bound}",
        f"{SAMPLE}, Pr[z(X[1]) >= w] >= p, constant(z, w, p)",
        [
            Have(
                f"Y < w implies {missed}",
                "an example in the strip would take the edge there",
                [Extreme(top), At(f"forall(z(X[i]) <= {top}, i, 1, n)", ["i"]), At(f"Y = {top}")],
            ),
            hence(
                "from (1), by the lemma on a missed region",
                [Total("mean", implied), Use(miss, {"g(x)": "1[z(x) >= w]"})],
            ),
        ],
        aside=[f"Y = {top}"],
    )


def _counted(x: str, coordinate: str, otherwise: str) -> str:
    """Return the coordinate of a positive point, and for any other a value that does not count."""
    return f"if({_positive(x)}, {coordinate}, {otherwise})"


def _at_least_as_likely(event: str, other: str) -> Total:
    return Total("mean", Have(f"1[{event}] >= 1[{other}]", by=[Cases(_positive("X[1]"))]))


class _Side(NamedTuple):
    """A side in the plane. The points inside it have `coordinate` `inwards` `edge`."""

    edge: str
    coordinate: str
    inwards: str
    opposite: str
    #: The inner edge of the strip along this side of the target.
    strip: str

    @property
    def outwards(self) -> str:
        return "<" if self.inwards == ">" else ">"

    def counted(self, x: str) -> str:
        return _counted(x, f"{self.coordinate}({x})", f"{self.opposite}(c)")

    @property
    def outermost(self) -> str:
        """The coordinate of the outermost positive example."""
        return f"{'sup' if self.inwards == '<' else 'inf'}({self.counted('X[i]')}, i, 1, n)"

    @property
    def fit(self) -> str:
        return f"{self.edge}(F) = {self.outermost}"

    @property
    def falls_short(self) -> str:
        return f"{self.edge}(F) {self.inwards} {self.strip}"

    def holds(self, h: str, x: str = "X[1]") -> str:
        return f"{self.coordinate}({x}) {self.inwards}= {self.edge}({h})"

    def reached_by(self, h: str) -> str:
        return f"{self.edge}({h}) {self.outwards}= {self.strip}"

    def encloses(self, h: str) -> str:
        return f"{self.edge}({h}) {self.inwards}= {self.edge}(c)"

    def in_strip(self, is_closed: bool = False) -> str:
        sign = self.outwards + "=" * is_closed
        return f"{_positive('X[1]')} and {self.coordinate}(X[1]) {sign} {self.strip}"


_SIDES = (
    _Side("left", "u", ">", "right", "w_1"),
    _Side("right", "u", "<", "left", "w_2"),
    _Side("bottom", "v", ">", "top", "w_3"),
    _Side("top", "v", "<", "bottom", "w_4"),
)
_LABEL = (
    "forall(forall(label(h, x) = 1[left(h) <= u(x) <= right(h) and bottom(h) <= v(x) <= top(h)], "
    "x, R), h, H)"
)
_FIXED = "constant(label, u, v, left, right, bottom, top, c, w_1, w_2, w_3, w_4)"
_THIN = [f"Pr[{side.in_strip()}] <= epsilon/4" for side in _SIDES]
_THICK = [f"Pr[{side.in_strip(is_closed=True)}] >= epsilon/4" for side in _SIDES]


def _label(h: str, value: int, x: str = "X[1]") -> Have:
    return Have(f"label({h}, {x}) = {value}", by=[At(_LABEL, [h, x])])


def _places_of_a_point() -> list[Move]:
    """Return the cases of a point: outside c at some side, else outside h at one, else in h."""
    moves: list[Move] = [_label("h", 1)]
    for side in reversed(_SIDES):
        in_strip = Have(f"{side.coordinate}(X[1]) {side.outwards} {side.strip}")
        moves = [Cases(side.holds("h"), moves, [_label("h", 0), in_strip])]
    moves = [_label("c", 1), *moves]
    for side in reversed(_SIDES):
        beyond = Have(f"{side.coordinate}(X[1]) {side.outwards} {side.edge}(h)")
        moves = [Cases(side.holds("c"), moves, [_label("c", 0), beyond, _label("h", 0)])]
    return moves


_FOUR_STRIPS = lemma(
    "the strips",
    "A rectangle inside the target that reaches each strip has a small error.",
    "error(h) <= epsilon",
    ", ".join(
        (
            *(said for side in _SIDES for said in (side.encloses("h"), side.reached_by("h"))),
            f"{_ERROR}, c in H, h in H, iid(X), {_FIXED}, constant(h, epsilon)",
        )
    ),
    [
        Have(
            f"1[{_WRONG}] <= {' + '.join(f'1[{side.in_strip()}]' for side in _SIDES)}",
            "$h$ errs only at a point of $c$ beyond one of its edges, and so in that strip",
            _places_of_a_point(),
        ),
        hence("take expectations in (1)", [Total("mean", 1), *map(Have, _THIN)]),
    ],
    aside=[_LABEL, *_THIN],
)
_SHORT = _one_side(MISS, "exp(-p*n)")


def _enclosed(side: _Side) -> Have:
    inside = Cases(side.holds("c", "X[k]"), [Cases(_positive("X[k]"))], [_label("c", 0, "X[k]")])
    return Have(side.encloses("F"), by=[Extreme(side.outermost, "k"), inside, At(side.fit)])


def _seldom_short(side: _Side, thick: str) -> Have:
    sign = "-" * (side.inwards == ">")
    values = {"Y": f"{side.edge}(F)", "z(x)": side.counted("x"), "w": side.strip}
    reaches = f"{side.counted('X[1]')} {side.outwards}= {side.strip}"
    return Have(
        f"Pr[{side.falls_short}] <= exp(-epsilon*n/4)",
        "by the lemma on one side" if side == _SIDES[0] else "likewise",
        [
            Have(side.fit),
            Have(thick),
            _at_least_as_likely(reaches, side.in_strip(is_closed=True)),
            Use(_SHORT, {x: sign + y for x, y in values.items()} | {"p": "epsilon/4"}),
        ],
    )


def _unless_short() -> list[Move]:
    moves: list[Move] = [At(2)]
    for side in _SIDES:
        moves = [Cases(side.reached_by("F"), moves)]
    return moves


_SOME_SHORT = " + ".join(f"1[{side.falls_short}]" for side in _SIDES)
RECTANGLE = Theorem(
    "rectangle",
    "Learning axis-aligned rectangles",
    "H holds the rectangles, and the point x has the coordinates u(x) and v(x). The target c "
    "labels the examples X[i], and F is the tightest rectangle around the positive ones. Along "
    "each side of the target, the thinnest closed strip with a probability of epsilon/4 or more "
    "ends at w_1, w_2, w_3 or w_4; without that edge, it has at most epsilon/4. A sample that "
    "meets the four strips leaves an error of at most epsilon, and it seldom misses one.",
    "n >= 4*ln(4/delta)/epsilon implies Pr[error(F) > epsilon] <= delta",
    f"{_ERROR}, c in H, F in H, left(c) <= right(c), bottom(c) <= top(c), {ACCURACY}, "
    f"random(F), {_FIXED}",
    [
        Have(
            " and ".join(side.encloses("F") for side in _SIDES),
            "the positive examples lie in the target",
            [_enclosed(side) for side in _SIDES],
        ),
        Have(
            f"{' and '.join(side.reached_by('F') for side in _SIDES)} implies error(F) <= epsilon",
            "from (1), by the lemma on the strips",
            [At(1), Use(_FOUR_STRIPS, {"h": "F"})],
        ),
        *map(_seldom_short, _SIDES, _THICK),
        Have(
            "Pr[error(F) > epsilon] <= 4*exp(-epsilon*n/4)",
            "by (2), one of the events in (3), (4), (5) and (6) must happen",
            [Total("mean", Have(f"1[error(F) > epsilon] <= {_SOME_SHORT}", by=_unless_short()))],
        ),
        hence("solve (7) for $n$", [Have("4*exp(-epsilon*n/4) <= delta")]),
    ],
    _aside=[_LABEL, *(side.fit for side in _SIDES), *_THIN, *_THICK],
)


def _at_each_side(statement: str) -> str:
    return f"forall({statement}, j, 1, m)"


def _one_term(event: str) -> Total:
    """Return the move that a sum of indicators is at least 1, if the k-th event happens."""
    return Total("sum", Have(_at_each_side(f"1[j = k] <= 1[{event}]"), by=[Cases("j = k")]))


def _within(h: str) -> str:
    return _at_each_side(f"z(j, X[1]) <= edge({h}, j)")


_INSIDE = (
    f"forall(forall(label(h, x) = 1 iff {_at_each_side('z(j, x) <= edge(h, j)')}, x, R), h, H)"
)
_BINARY = "forall(forall(label(h, x) in list(0, 1), x, R), h, H)"
_BEYOND = f"{_positive('X[1]')} and z(j, X[1]) > w[j]"
_ALL_THIN = _at_each_side(f"Pr[{_BEYOND}] <= epsilon/m")
_BETWEEN = _at_each_side("w[j] <= edge(h, j) <= edge(c, j)")
_SETTING = f"{_ERROR}, c in H, m in Z, m >= 1, constant(label, z, edge, w, c, epsilon)"


def _negative(h: str) -> Have:
    return Have(f"label({h}, X[1]) = 0", by=[At(_BINARY, [h, "X[1]"])])


_IN_BOTH: list[Move] = [
    Have(_within("c"), by=[At(_INSIDE, ["h", "X[1]", "j"]), At(_BETWEEN, ["j"])]),
    At(_INSIDE, ["c", "X[1]"]),
]
_IN_A_STRIP: list[Move] = [
    Counterexample("k"),
    Have("z(k, X[1]) > w[k]", by=[At(_BETWEEN, ["k"])]),
    _one_term(_BEYOND),
]
_NOT_IN_H = Cases(
    _positive("X[1]"),
    [Cases(_within("h"), [At(_INSIDE, ["h", "X[1]"])], [*_IN_A_STRIP, _negative("h")])],
    [_negative("h"), _negative("c")],
)
_ALL_STRIPS = lemma(
    "the strips",
    _FOUR_STRIPS.summary,
    "error(h) <= epsilon",
    f"{_SETTING}, h in H, iid(X), constant(h)",
    [
        Have(
            f"1[{_WRONG}] <= sum(1[{_BEYOND}], j, 1, m)",
            _FOUR_STRIPS._outline[0].why,
            [Cases("label(h, X[1]) = 1", _IN_BOTH, [_NOT_IN_H])],
        ),
        hence("take expectations in (1)", [Total("mean", 1), Total("sum", _ALL_THIN)]),
    ],
    aside=[_INSIDE, _BINARY, _BETWEEN, _ALL_THIN],
)
_OUTERMOST = f"sup({_counted('X[i]', 'z(j, X[i])', 'a[j]')}, i, 1, n)"
_FIT = _at_each_side(f"edge(F, j) = {_OUTERMOST}")
_LOW = _at_each_side("a[j] <= edge(c, j)")
_CLOSED = f"{_positive('X[1]')} and z(j, X[1]) >= w[j]"
_ALL_THICK = _at_each_side(f"Pr[{_CLOSED}] >= epsilon/m")
_REACHES = _at_each_side("edge(F, j) >= w[j]")
_EXACTLY_SHORT = _one_side(EXACT_MISS, "(1 - p)^n")
_SIDE_J = {"Y": "edge(F, j)", "z(x)": _counted("x", "z(j, x)", "a[j]"), "w": "w[j]"}
BOX = Theorem(
    "box",
    "Learning boxes in any dimension",
    "A box in H has m sides, two for each dimension, and z(j, x) is how far the point x lies "
    "towards the j-th. The target c labels the examples X[i]. F is the tightest box around the "
    "positive ones, and has the edges a[j] if there are none. The strip along the j-th side of the "
    "target ends at w[j], and is the thinnest closed one with a probability of epsilon/m or more. "
    "The sample may miss several strips, so the sum of those chances is only a bound.",
    "Pr[error(F) > epsilon] <= m*(1 - epsilon/m)^n",
    f"{_SETTING}, F in H, {SAMPLE}, 0 < epsilon < 1, random(F), constant(a)",
    [
        Have(
            _at_each_side("edge(F, j) <= edge(c, j)"),
            "the positive examples lie in the target",
            [
                Extreme(_OUTERMOST, "k"),
                Cases(_positive("X[k]"), [At(_INSIDE, ["c", "X[k]", "j"])], [At(_LOW, ["j"])]),
                At(_FIT, ["j"]),
            ],
        ),
        Have(
            f"{_REACHES} implies error(F) <= epsilon",
            "from (1), by the lemma on the strips",
            [
                Have(_at_each_side("w[j] <= edge(F, j) <= edge(c, j)"), by=[At(1, ["j"])]),
                Use(_ALL_STRIPS, {"h": "F"}),
            ],
        ),
        Have(
            _at_each_side("Pr[edge(F, j) < w[j]] <= (1 - epsilon/m)^n"),
            "by the lemma on one side",
            [
                Have(f"edge(F, j) = {_OUTERMOST}", by=[At(_FIT, ["j"])]),
                At(_ALL_THICK, ["j"]),
                _at_least_as_likely(f"{_counted('X[1]', 'z(j, X[1])', 'a[j]')} >= w[j]", _CLOSED),
                Use(_EXACTLY_SHORT, {**_SIDE_J, "p": "epsilon/m"}),
            ],
        ),
        hence(
            "by (2), one of the events in (3) must happen",
            [
                Total(
                    "mean",
                    Have(
                        "1[error(F) > epsilon] <= sum(1[edge(F, j) < w[j]], j, 1, m)",
                        by=[
                            Cases(
                                _REACHES,
                                [At(2)],
                                [Counterexample("k"), _one_term("edge(F, j) < w[j]")],
                            )
                        ],
                    ),
                ),
                Total("sum", 3),
            ],
        ),
    ],
    _aside=[_INSIDE, _BINARY, _FIT, _LOW, _ALL_THIN, _ALL_THICK],
    _example="epsilon = 1/2",
)
