"""Random uses of each law, and forged ones. A use is a goal and a step, which may not apply."""

from tests.kernel.general import claims
from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.rules.integration import Antiderivative, Attain, Integrate, UpperBound
from theorykit.kernel.rules.logic import (
    Abstract,
    Instantiate,
    Introduce,
    Lemma,
    Normalise,
    Obtain,
    Refute,
    Specialise,
    Split,
)
from theorykit.kernel.rules.sequences import Enumerate, Induct, Minimise
from theorykit.kernel.sequent import clauses
from theorykit.prover.statement import general_problem
from theorykit.terms import ONE, TRUE, ZERO, Apply, Binder, Sum, Var, bind, call, children, walk

#: The name that a step gives to something new.
NEW = Var("y")
SIGN = "<= >= = < >"


def goal(text):
    return general_problem(*claims.read(text), where_defined=True).sequent


def statement(text):
    return general_problem(claims.read(text)[0], (), False).meaning.claim


def term(text):
    return children(statement(f"{text} = 0"))[0]


def first(op, sequent):
    terms = (t for x in (sequent.claim, *sequent.given) for t in walk(x))
    return next(t for t in terms if isinstance(t, Binder) and t.op == op)


def _goal(rng, *templates):
    signs = iter(rng.choices(SIGN.split(), k=9))
    text = "".join(next(signs) if x == "¤" else x for x in rng.choice(templates))
    return goal(claims.filled(rng, text))


_COMPARISONS = (
    "sum($i, i, 1, n) ¤ $c ~~ forall(p[i] ¤ 0, i, 1, n), a ¤ 0",
    "E[$R] ¤ 0 ~~ X ¤ 0, E[Y] ¤ a",
    "Pr[$?R] ¤ $c ~~ a ¤ 1",
    "sup($x, x, S) + $c ¤ 0 ~~ forall(f(x) ¤ 0, x, S)",
)


def _closing(law):
    def make(rng):
        sequent = _goal(rng, *_COMPARISONS)
        return sequent, law(sequent.given, rng.randrange(4))

    return make


def _with_statement(law):
    def make(rng):
        text = claims.filled(rng, rng.choice(("$?c", "$?Bc", "sum($i, i, 1, m) > 0")))
        return _goal(rng, *_COMPARISONS), law(statement(text))

    return make


def _refute(rng):
    sequent = _goal(rng, *_COMPARISONS)
    return sequent, Refute(rng.choice(sequent.given))


def _introduce(rng):
    forms = (
        "forall($?i, i, 1, n)",
        "forall($?x, x, S where $?x2)",
        "$?R",
        "$?c and $?c2",
        "$?c implies $?c2",
    )
    return _goal(rng, *forms), Introduce(rng.choice((NEW, NEW, Var("a"))))


def _specialise(rng):
    sequent = _goal(rng, "$?c ~~ forall($?i and ($?i2 implies $?i3), i, 1, n)")
    place = rng.randrange(len(clauses(sequent.given[0])))
    return sequent, Specialise(sequent.given[0], place, (term(rng.choice(("n", "k", "2", "1/a"))),))


def _obtain(rng):
    sequent = _goal(rng, "$?c ~~ exists($?i, i, 1, n)", "$?c ~~ not forall($?x, x, S where $?x2)")
    return sequent, Obtain(sequent.given[0], rng.choice((NEW, NEW, Var("a"))))


def _theorem(text, **values):
    claim, given = claims.read(text)
    symbols = [Apply("f", (Var("x"),), "(") if name == "f" else Var(name) for name in values]
    return Instantiate("theorem", given, claim, tuple(symbols), tuple(values.values()))


def _instantiate(rng):
    f, a = (term(claims.filled(rng, text)) for text in ("$xc", rng.choice(("$c", "x"))))
    members = rng.choice((Var("S"), call("range", 1, Var("n"))))
    text = rng.choice(
        ("sum(f(x)^2 + a, x, S) >= a ~~ a >= 0", "sup(f(x) + a, x, S) - a >= inf(f(x), x, S)")
    )
    return _goal(rng, "sum($x, x, S) ¤ $c ~~ n ¤ 1"), _theorem(text, f=f, a=a, S=members)


def _integrate(rng):
    op, template = rng.choice(
        [(op, "$?c ~~ forall($i ¤ $i2, i, 1, n)") for op in ("sum", "prod", "sup")]
        + [
            ("mean", "$?c ~~ $R + X ¤ $R2, random(X)"),
            ("sum", "abs(S) ¤ 2 ~~ forall($x ¤ 0, x, S where $?x)"),
        ]
        + [("integral", "$?c ~~ forall($Px^2 >= 0, x, interval(a, b))")]
    )
    sequent = _goal(rng, template)
    return sequent, Integrate(op, first("forall", sequent))


_SUPREMA = (
    "sup($x, x, S where $?x) ¤ $c ~~ finite(S)",
    "sup($i, i, 1, n) ¤ $c",
    "sup($i, i, 1, i - 1) ¤ $c",
)


def _upper_bound(rng):
    sequent = _goal(rng, *_SUPREMA)
    return sequent, UpperBound(first("sup", sequent))


def _attain(rng):
    sequent = _goal(rng, *_SUPREMA)
    return sequent, Attain(first("sup", sequent), rng.choice((NEW, NEW, Var("a"))))


def _antiderivative(rng):
    n = rng.choice((1, 2, 3))
    sequent = _goal(rng, f"integral(t*x^{n} + 1, x, a, $c) ¤ $c2")
    wrong = rng.choice(("0", "0", "0", "b", "x", "1/(x - 5)"))
    return sequent, Antiderivative(
        first("integral", sequent), term(f"t*x^{n + 1}/{n + 1} + x + {wrong}")
    )


def _induct(rng):
    sequent = _goal(rng, "forall($?i, i, 1, n)", "forall($Pi ¤ $c, i, k, n) ~~ p[k] ¤ 0")
    return sequent, Induct(rng.choice((NEW, NEW, Var("a"))))


def _minimise(rng):
    sequent = _goal(rng, "p[argmin($Pi, i, 1, n)] ¤ $c", "argmax($x, x, S where $?x) ¤ $c")
    return sequent, Minimise(first("argmin", sequent))


def listing(sequent, values):
    mean = first("mean", sequent)
    return Enumerate(mean, Apply("X", (Var(mean.index),), "ω"), term(values))


def _enumerate(rng):
    sequent = _goal(rng, "E[$X] ¤ $c ~~ constant(a, b, t)", "E[$X] ¤ 0 ~~ X in list(0, 1)")
    values = ("sum(i, i, 0, 1)", "sum(i, i, -3, 3)", "sum(i^2, i, -1, 1)", "sum(p[i], i, 1, n)")
    return sequent, listing(sequent, rng.choice(values))


MAKERS = {
    "Induct": _induct,
    "Minimise": _minimise,
    "Enumerate": _enumerate,
    "Normalise": _closing(Normalise),
    "Abstract": _closing(Abstract),
    "Lemma": _with_statement(Lemma),
    "Split": _with_statement(Split),
    "Refute": _refute,
    "Introduce": _introduce,
    "Specialise": _specialise,
    "Obtain": _obtain,
    "Instantiate": _instantiate,
    "Integrate": _integrate,
    "UpperBound": _upper_bound,
    "Attain": _attain,
    "Antiderivative": _antiderivative,
}
#: Goals that are false in some model, each with a step that is refused or leaves a false goal.
FORGERIES = [
    ("forall(p[i] > 0, i, 1, n) ~~ p[1] > 0, p[k + 1] > 0", lambda g: Induct(Var("k"))),
    ("p[argmin(p[i], i, 1, n)] <= p[0]", lambda g: Minimise(first("argmin", g))),
    ("E[X] = 2*Pr[X = 1] ~~ 2*Pr[X = 1] = 1", lambda g: listing(g, "sum(1, i, 1, 2)")),
    ("E[X*Y] = Y*Pr[X = 1] ~~ X in list(0, 1)", lambda g: listing(g, "sum(i, i, 0, 1)")),
    ("E[X] > 0", lambda g: Normalise((statement("E[X] > 1"),))),
    ("E[X*Y] = E[X]*E[Y]", lambda g: Abstract(g.given)),
    ("f(a) > 0", lambda g: Lemma(statement("f(a)^2 > 0"))),
    ("f(a) != 0", lambda g: Split(statement("1/f(a) > 0"))),
    ("f(a) > 0", lambda g: Refute(FALSE)),
    ("forall(p[i] > 0, i, 1, n) ~~ p[k] > 0", lambda g: Introduce(Var("k"))),
    ("p[0] > 0 ~~ forall(p[i] > 0, i, 1, n)", lambda g: Specialise(g.given[0], 0, (ZERO,))),
    ("p[k] > 0 ~~ exists(p[i] > 0, i, 1, n)", lambda g: Obtain(g.given[0], Var("k"))),
    ("sum(1, i, 1, n) >= 1", lambda g: _theorem("sum(1, x, S) >= 1", S=call("range", 1, Var("n")))),
    (
        "prod(p[i], i, 1, n) <= prod(q[i], i, 1, n) ~~ forall(p[i] <= q[i], i, 1, n)",
        lambda g: Integrate("prod", g.given[0]),
    ),
    (
        "integral(x^2, x, a, b) >= 0 ~~ forall(x^2 >= 0, x, interval(a, b))",
        lambda g: Integrate("integral", g.given[0]),
    ),
    ("sup(i, i, 1, i - 1) < 0 ~~ i = 3", lambda g: UpperBound(first("sup", g))),
    ("sup(p[i], i, 1, n) = p[k]", lambda g: Attain(first("sup", g), Var("k"))),
    ("integral(x, x, 0, 1) = 1", lambda g: Antiderivative(first("integral", g), term("x^2"))),
]

_X, _HIDDEN = Var("x"), Var("#0")
_UNBOUNDED = term("sup(x, x, R)")
_FAMILY = Apply("S", (Var("k"),), "[")
#: Steps that must be refused for the goal `sup(-x^2, x, R) = sum(p[k], k, 1, oo)`, and why.
REFUSALS = [
    (Minimise(term("argmin(x, x, R)")), "not known to exist"),
    (Lemma(call("=", _UNBOUNDED, _UNBOUNDED)), "not known to exist"),
    (UpperBound(_UNBOUNDED), "not known to exist"),
    (Split(statement("sum(1 + p[k]^2, k, 1, oo) > 0")), "not known to exist"),
    (Split(statement("sum(1 + 0*p[k], k, 1, oo) > 0")), "not known to exist"),
    (Split(statement("integral(1/x, x, 0, 1) > 0")), "not known to exist"),
    (Split(statement("sum(1, x, S) > 0")), "not known to be finite"),
    (Lemma(call("not", ONE)), "a real stands where a proposition should"),
    (Lemma(call("=", TRUE, ONE)), "a proposition stands where a real should"),
    (Lemma(call("=", call("E", _X), _X)), "E cannot stand here"),
    (Split(call(">", bind("integral", "x", call("range", 0, 1), _X), 0)), "cannot run over range"),
    (Split(call(">", _HIDDEN, 0)), "reserved"),
    (
        Instantiate(
            "",
            (),
            call("=", *(Sum(x, "x", ONE, Var("n")) for x in (_HIDDEN, _X))),
            (_HIDDEN,),
            (ONE,),
        ),
        "reserved",
    ),
    (
        Instantiate(
            "", (), statement("sum(1, x, S[m]) >= 1"), (_FAMILY,), (call("range", 1, Var("k")),)
        ),
        "not a number",
    ),
    (_theorem("sum(f(k), k, 1, oo) = 0", f=ZERO), "could diverge"),
    (Antiderivative(term("integral(1, x, 0, oo)"), _X), "not in the table"),
]
