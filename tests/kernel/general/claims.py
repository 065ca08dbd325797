"""Random terms and claims in the whole language, as text, and small changes to them.

In a template, `$x` is a random term in the letters after the `$`, the same wherever it stands:
`$Xi` may hold random variables and the index `i`. A digit tells two such terms apart, `$?X` is a
random event, and `$Xi<k>` is `$Xi` with `k` in place of its last letter.
"""

import re
from functools import lru_cache

from theorykit.formula.formula import parse
from theorykit.formula.lists import split_list
from theorykit.terms import (
    OO,
    TRUE,
    Apply,
    Binder,
    Call,
    Num,
    Sort,
    Var,
    bind,
    mapped,
    proposition,
    sort,
    walk,
)

SIGNS = ("=", "!=", "<", "<=", ">", ">=")
#: What each letter of a template may stand for. X and Y are apart, for independence.
LEAVES = {
    "c": ("a", "b", "t", "2", "1", "1/2", "0"),
    "X": ("X", "X", "X", "a", "f(X)"),
    "Y": ("Y", "Y", "Y", "b"),
    "R": ("X", "Y", "X", "Y", "Z", "a", "2"),
    "i": ("p[i]", "q[i]", "p[i]", "i", "a"),
    "j": ("p[j]", "q[j]", "j", "b"),
    "I": ("X[i]", "X[i]", "X[i]", "a"),
    "x": ("f(x)", "g(x)", "x", "a"),
}
UNARY = ("({})^2",) * 3 + ("-({})", "abs({})", "abs({})", "exp({})", "sqrt({})", "ln({})", "1/({})")
BINARY = ("({} + {})", "({} - {})", "({})*({})") * 4 + ("({})/({})", "max({}, {})", "min({}, {})")
POLYNOMIAL = ("({} + {})", "({} - {})", "({})*({})")
RANGES = ("1, n", "1, n", "1, n", "0, n", "1, m", "k, n", "2, n + 1", "1, 2", "list(1, k)")
TOTALS = ("sum", "sum", "sum", "sum", "prod", "sup", "inf")
HYPOTHESES = (
    *("a > 0", "b >= 0", "t > 0", "a != 0", "a <= b", "n >= 1", "n >= 0", "1 <= k <= n", "m <= n"),
    *(
        "X > 0",
        "X >= 0",
        "0 <= Y <= 1",
        "X <= Y",
        "X in list(0, 1)",
        "Y in list(-1, 1)",
        "E[X] = a",
    ),
    *("independent(X, Y)", "independent(X, Y, Z)", "Z = X + Y", "b = sum(p[i], i, 1, n)"),
    *("forall(p[i] > 0, i, 1, n)", "forall(0 <= q[i] <= 1, i, 1, m)", "forall(f(x) >= 0, x, S)"),
    *("forall(p[i] = q[i], i, 1, n)", "forall(g(x) = a*x + 1, x, R)", "a in S", "Pr[X > 0] > 0"),
)


def term(rng, letters, depth):
    """A real term. With the letter P it is a polynomial, and with B it may hold binders."""
    if depth <= 0 or rng.random() < 0.1:
        return rng.choice(LEAVES[rng.choice([x for x in letters if x in LEAVES] or "c")])

    def part(more=""):
        return term(rng, letters + more * 2, depth - 1)

    def test(more=""):
        return event(rng, letters + more * 2, depth - 2)

    kind = rng.random()
    if "P" in letters:
        return rng.choice(POLYNOMIAL).format(part(), part())
    if "B" in letters and kind < 0.25:
        index = rng.choice("iijx")
        domain = "S" if index == "x" else rng.choice(RANGES + ("1, i",) * 3 * ("i" in letters))
        where = f" where {test(index)}" if rng.random() < 0.15 else ""
        return f"{rng.choice(TOTALS)}({part(index)}, {index}, {domain}{where})"
    if "B" in letters and kind < 0.5:
        known = rng.choice(("",) * 6 + (" | X", " | Y", " | X, Y", f" | {event(rng, 'R', 0)}"))
        moments = ("E[{0}", "E[{0}", "E[{0}", "Var[{0}", "Cov[{0}, {1}", "Pr[{2}")
        return rng.choice(moments).format(part("R"), part("R"), test("R")) + f"{known}]"
    kind = rng.random()
    if kind < 0.12:
        return f"1[{test()}]" if kind < 0.08 else f"if({test()}, {part()}, {part()})"
    return rng.choice(UNARY if kind < 0.4 else BINARY).format(part(), part())


def event(rng, letters, depth):
    kind = rng.random()
    if depth > 0 and kind < 0.35:
        first, second = (event(rng, letters, depth - 1) for _ in range(2))
        return rng.choice(("({} and {})", "({} or {})", "(not {})", "({} implies {})")).format(
            first, second
        )
    if depth > 0 and kind < 0.5 and "B" in letters:
        body = event(rng, letters + "ii", depth - 1)
        return f"{rng.choice(('forall', 'exists'))}({body}, i, {rng.choice(RANGES)})"
    right = rng.choice(("0", "0", "a", term(rng, letters, 0)))
    return f"{term(rng, letters, depth)} {rng.choice(SIGNS)} {right}"


def filled(rng, template, depths=(0, 1, 1, 2)):
    """A template with random terms in its gaps."""
    chosen = {}

    def gap(found):
        name, other = found[1], found[2]
        if name not in chosen:
            make = event if name[0] == "?" else term
            chosen[name] = f"({make(rng, name, rng.choice(depths))})"
        index = name.rstrip("0123456789")[-1].replace("I", "i")
        return re.sub(rf"\b{index}\b", f"({other})", chosen[name]) if other else chosen[name]

    text = re.sub(r"\$(\??[A-Za-z]+\d?)(?:<([^>]*)>)?", gap, template)
    return re.sub(r"\[\((\w+)\)\]", r"[\1]", text)


@lru_cache(4096)
def _statement(text):
    return proposition(parse(text).tree)


def read(text):
    """The claim and the hypotheses of `claim ~~ hypotheses`. The counts in it are integers."""
    claim, _, given = text.partition("~~")
    parts = [claim, *(split_list(given) if given.strip() else ())]
    parts += [
        f"{x} in Z"
        for x in "nmk"
        if re.search(rf"\b{x}\b", text) and f"{x} in Z" not in text and f"{x} = " not in given
    ]
    claim, *given = map(_statement, parts)
    return claim, tuple(given)


def some_hypotheses(rng, text):
    """A few hypotheses about the letters of a text."""
    letters = set(re.findall(r"\b[A-Za-z]\b", text)) - {"E", "i", "x"}
    fitting = [x for x in HYPOTHESES if letters & set(re.findall(r"\b[A-Za-z]\b", x))]
    return ", ".join(rng.sample(fitting, min(len(fitting), rng.choice((0, 1, 2, 3)))))


def mutated(rng, statement):
    """A statement with one part changed, in one place."""
    parts = [t for t in walk(statement) if t != OO and t != TRUE]
    for _ in range(20):
        old = rng.choice(parts)
        if (new := _changed(rng, old)) is not None:
            return _put(statement, old, new, [rng.randrange(parts.count(old))])
    return statement


def _put(whole, old, new, skipped):
    if whole != old:
        return mapped(whole, lambda part: _put(part, old, new, skipped))
    skipped[0] -= 1
    return new if skipped[0] == -1 else whole


_KIN = (
    SIGNS,
    ("+", "-", "*", "/", "max", "min"),
    ("and", "or", "implies"),
    ("E", "Var"),
    ("abs", "neg", "exp", "ln", "sqrt"),
    ("sum", "prod", "sup", "inf"),
    ("forall", "exists"),
    ("X", "Y", "Z"),
    ("a", "b", "t"),
    ("i", "j", "k", "n", "m"),
    ("p", "q"),
    ("f", "g"),
)


def _changed(rng, old):
    name = getattr(old, "op", getattr(old, "name", None))
    other = rng.choice(next(([y for y in x if y != name] for x in _KIN if name in x), [None]))
    match old:
        case Num():
            return Num(abs(old.value + rng.choice((1, -1))))
        case Call("given", (moment, *_)):
            return moment
        case Call("iid", args):
            return Call("independent", args)
        case Call("E", (inner,)) if rng.random() < 0.5:
            return inner
        case Call() if other and rng.random() < 0.8:
            return Call(other, old.args)
        case Binder() if other:
            return bind(other, old.index, old.domain, old.body, old.where)
        case Var() if other and rng.random() < 0.7:
            return Var(other)
        case Apply() if other and rng.random() < 0.5:
            return Apply(other, old.args, old.marks)
    is_number = sort(old) == Sort.REAL and (other or isinstance(old, Apply))
    return rng.choice((-old, old + 1, old - 1, 2 * old, old**2)) if is_number else None
