"""The hypotheses that a writer leaves unsaid, made explicit, since the kernel guesses nothing.

Nothing here is trusted. A proof stores these hypotheses, and says what it took for granted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from theorykit.formula.names import range_of
from theorykit.kernel.binders.functions import KNOWN
from theorykit.kernel.matrices.moving import Moving
from theorykit.kernel.meaning.dependence import fixed_by, fixing
from theorykit.kernel.meaning.lowering import limited
from theorykit.kernel.meaning.names import Definitions, with_sequences
from theorykit.kernel.meaning.randomness import (
    AVERAGES,
    averaged_names,
    declared_constant,
    declared_random,
)
from theorykit.prover.randomness import Randomness, randomness
from theorykit.terms import (
    REALS,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    fresh,
    variables,
    walk,
)

_RANDOM_OPERATORS = AVERAGES | {"random", "independent", "iid", "event"}


def declarations(claim: Expr, given: Sequence[Expr]) -> tuple[Expr, ...]:
    """Return what is guessed of the letters of a claim, as hypotheses.

    >>> a, X = Var("a"), Var("X")
    >>> claim = call("=", call("E", a * X), a * call("E", X))
    >>> declarations(claim, ()) == (call("random", X), call("constant", a))
    True
    """
    known = known_functions((claim, *given))
    return (
        *known,
        *kinds(claim, (*given, *known)),
        *_fixed_constants(claim, given),
        *supports(claim, given),
    )


def known_functions(statements: Sequence[Expr]) -> tuple[Expr, ...]:
    """Return that functions such as the sine are not random, if anything might be."""
    terms = [term for statement in statements for term in walk(statement)]
    if _RANDOM_OPERATORS.isdisjoint(getattr(term, "op", "") for term in terms):
        return ()
    return declaring(
        "constant", {t.name for t in terms if isinstance(t, Apply) and t.name in KNOWN}
    )


def kinds(claim: Expr, given: Sequence[Expr]) -> tuple[Expr, ...]:
    """Return the hypotheses that say which of the undeclared letters are random, and which not."""
    guess = guessed(claim, given)
    random = guess.random - declared_random((claim, *given))
    return (*declaring("random", random), *declaring("constant", guess.constant))


def declaring(kind: str, names: Iterable[str]) -> tuple[Expr, ...]:
    """Return the hypothesis that some names are "random" or "constant", if there are any."""
    letters = tuple(map(Var, sorted(names)))
    return (Call(kind, letters),) if letters else ()


def guessed(claim: Expr, given: Sequence[Expr]) -> Randomness:
    """Return the guess at what is random, made once the defined functions are written out."""
    ops = (getattr(term, "op", "") for statement in (claim, *given) for term in walk(statement))
    if _RANDOM_OPERATORS.isdisjoint(ops):
        return Randomness()
    with limited():
        written, *hypotheses = with_sequences((claim, *given))
        statements = _unfolded(written, hypotheses, frozenset())
        guess = randomness(statements[0], statements[1:], written)
        inside = averaged_names(_unfolded(written, hypotheses, guess.random))
    constant = (guess.constant | inside) - guess.random - declared_constant(given)
    return Randomness(guess.random, constant, guess.doubtful)


def _unfolded(claim: Expr, given: Sequence[Expr], random: frozenset[str]) -> list[Expr]:
    definitions = Definitions(given, random)
    kept = (TRUE if k in definitions.places else x for k, x in enumerate(given))
    return [definitions.unfolded(statement) for statement in (claim, *kept)]


def _fixed_constants(claim: Expr, given: Sequence[Expr]) -> list[Expr]:
    """Return that what is said to be constant does not move with any variable, where it might."""
    constants = declared_constant(given)
    slopes = (t for t in walk(claim) if isinstance(t, Binder) and t.op in ("diff", "grad"))
    if not (constants and any(slopes)):
        return []
    with limited():
        tied = Moving(with_sequences((claim, *given))).tied
    return [fixing(name, x) for name, x in sorted(tied) if name in constants]


def supports(claim: Expr, given: Sequence[Expr]) -> list[Expr]:
    """Return that a total with no stated range runs over all the values of its variable."""
    found = (pair for statement in (claim, *given) for pair in coverings(statement))
    unstated = (x for x, total in found if _is_unstated(total.domain))
    return [x for x in dict.fromkeys(unstated) if x not in given]


def _is_unstated(domain: Expr) -> bool:
    return isinstance(domain, Var) and domain == range_of(domain.name.rpartition("_")[0])


def coverings(statement: Expr) -> Iterator[tuple[Expr, Binder]]:
    """Yield `X in S` with each total, over `x` in `S`, of the chance that `X = x`."""
    for total in walk(statement):
        if not (isinstance(total, Binder) and total.op in ("sum", "integral")):
            continue
        chances = (t for t in walk(total.body) if getattr(t, "op", "") in ("Pr", "density"))
        is_fixed = variables(total.domain) <= variables(statement)
        for event in (t for chance in chances for t in walk(chance) if is_fixed):
            match event:
                case Call("=", (Var() | Apply() as variable, Var(total.index))):
                    yield _always_in(variable, total.domain), total


def _always_in(variable: Var | Apply, domain: Expr) -> Expr:
    """Return that a variable is in a set. For `X[i]`, every term of `X` is."""
    if not (isinstance(variable, Apply) and set(variable.marks) == {"["} and variables(variable)):
        return call("in", variable, domain)
    names = [fresh(f"i{k}", variables(domain)) for k in range(len(variable.args))]
    said = call("in", Apply(variable.name, tuple(map(Var, names)), variable.marks), domain)
    for name in reversed(names):
        said = bind("forall", name, REALS, said)
    return said


def is_declaration(statement: Expr, claim: Expr, given: Sequence[Expr]) -> bool:
    """Return whether a statement is of a form that `declarations` gives."""
    if isinstance(statement, Call) and statement.op in ("random", "constant"):
        return all(isinstance(x, Var) for x in statement.args)
    if pair := fixed_by(statement):
        return pair[0] in declared_constant(given)
    return statement in supports(claim, given)
