"""Writes a claim and its hypotheses in the kernel's own terms, by the operators' definitions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from theorykit.errors import InputError, LimitError, ProofError
from theorykit.kernel.effort import Undecided, allowing, spend, spend_on
from theorykit.kernel.meaning.densities import with_margins
from theorykit.kernel.meaning.dependence import Dependence
from theorykit.kernel.meaning.differentiation import differentiated
from theorykit.kernel.meaning.faithfulness import is_convexity_assumed, is_faithful
from theorykit.kernel.meaning.names import Definitions, set_names, with_sequences
from theorykit.kernel.meaning.randomness import (
    averaged_names,
    declared_constant,
    declared_random,
    free_names,
)
from theorykit.kernel.meaning.sorts import check_sort
from theorykit.kernel.meaning.subsets import with_subsets
from theorykit.kernel.meaning.vectors import Vectors
from theorykit.kernel.sequent import DOMINATED, OUTCOME, RESERVED, conditions
from theorykit.terms import (
    APPLIED,
    ONE,
    OO,
    OUTCOMES,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    bind,
    call,
    children,
    conjunction,
    mapped,
    replace,
    sort,
    variables,
    walk,
)

#: The variable that stands for the outcome of each source of randomness.
_Outcomes = Mapping[Expr | None, Var]
_MAX_WORK = 60_000  # since definitions, variances and derivatives multiply a term's size
_OWN_NAMES = (*RESERVED, OUTCOME, "κ", "ι")


@dataclass(frozen=True)
class Lowered:
    """A claim and its hypotheses, one for one, and then the facts that come with its densities.

    A hypothesis that is spent has become `TRUE`.
    """

    claim: Expr
    given: tuple[Expr, ...]
    #: The places of the hypotheses that shaped the other terms, as definitions do.
    unfolded: frozenset[int]
    random: frozenset[str]
    #: Each name that is a function of the variable of a derivative or a total, with that variable.
    tied: frozenset[tuple[str, str]]
    #: Whether every model of these terms is one of the statements as they were written.
    is_faithful: bool


def lower(claim: Expr, given: Sequence[Expr]) -> Lowered:
    """Return the meaning of a claim under hypotheses.

    They must say of each name inside an expectation whether it is random or constant.

    >>> X = Var("X")
    >>> lower(call(">", call("E", X), ZERO), [call("random", X)]).claim.args[0].op
    'mean'
    """
    _check_names((claim, *given))
    with limited():
        return _lower(claim, given)


def with_outcomes(statements: Sequence[Expr]) -> tuple[list[Expr], frozenset[str]]:
    """Return some statements with explicit outcomes and margins, and what is random.

    Arrays and gradients are left as they are.
    """
    _check_names(statements)
    random = declared_random(statements)
    _check_declared(statements, random | declared_constant(statements))
    own, facts = with_margins(with_subsets(statements))
    return list(map(_Lowering((*own, *facts), random).statement, (*own, *facts))), random


def _check_names(statements: Sequence[Expr]) -> None:
    if taken := [x for s in statements for x in _names(s) if x.startswith(_OWN_NAMES)]:
        raise InputError(f"the name {min(taken)} is reserved; choose another")


def _check_declared(statements: Sequence[Expr], declared: frozenset[str]) -> None:
    if unsaid := averaged_names(statements) - declared:
        raise InputError(f"nothing says whether {min(unsaid)} is random or constant")


@contextmanager
def limited() -> Iterator[None]:
    """Raise `LimitError` if writing out some statements takes too much work."""
    try:
        with allowing(_MAX_WORK):
            yield
    except (Undecided, RecursionError):
        raise LimitError(
            f"written out, the statements are over the limit of {_MAX_WORK:,} terms; split them up"
        ) from None


def _lower(claim: Expr, given: Sequence[Expr]) -> Lowered:
    is_plain = is_convexity_assumed(claim, given)
    claim, *given = written = with_sequences((claim, *given))
    random = declared_random(written)
    definitions = Definitions(given, random)
    claim = definitions.unfolded(claim)
    spent = definitions.places
    given = [TRUE if k in spent else definitions.unfolded(x) for k, x in enumerate(given)]
    _check_declared((claim, *given), random | declared_constant(written))
    statements, facts = with_margins(with_subsets((claim, *given)))
    dependence = Dependence(statements)
    shaping = ("subset", "dominated", *(["in"] if facts else []))
    unfolded = definitions.used | {k for k, x in enumerate(given) if _is(_core(x), *shaping)}
    vectors = Vectors(dependence.statements)
    statements = [vectors.written_out(statement) for statement in (*dependence.statements, *facts)]
    lowering = _Lowering(statements, random)
    lowered = [lowering.statement(statement) for statement in statements]
    for statement in lowered:
        spend_on(statement)
        try:
            check_sort(statement, Sort.PROPOSITION)
            conditions(statement)  # refuses an infinity that is not a limit
        except ProofError as error:
            raise InputError(f"{error}; write the statement another way") from None
    is_plain = is_plain and lowering.is_plain and dependence.is_faithful
    return Lowered(
        lowered[0],
        tuple(_with_products(where_defined(x)) for x in lowered[1:]),
        frozenset(unfolded | dependence.used),
        random,
        frozenset(dependence.tied),
        is_plain and is_faithful(dependence.statements, lowered, random),
    )


def _names(statement: Expr) -> frozenset[str]:
    """Return the free names, and those of any bound outcomes."""
    indices = (t.index for t in walk(statement) if isinstance(t, Binder))
    return variables(statement) | {x for x in indices if x.startswith(OUTCOME)}


def _is(term: Expr, *ops: str) -> bool:
    return isinstance(term, Call) and term.op in ops


def _core(statement: Expr) -> Expr:
    """Return a statement without the `forall`s around it."""
    is_general = isinstance(statement, Binder) and statement.op == "forall"
    return _core(children(statement)[0]) if is_general else statement


def _with_products(hypothesis: Expr) -> Expr:
    """Return `Pr[A | B] = c` together with `Pr[A and B] = c*Pr[B]`, which gives one atom."""

    def multiplied(part: Expr) -> Expr | None:
        match part:
            case Binder(op="forall") if (body := multiplied(part.body)) is not None:
                return bind("forall", part.index, part.domain, body, part.where)
            case Call("=", (Call("/", (Binder(op="mean") as top, Binder(op="mean") as bottom)), c)):
                return call("=", top, c * bottom)
        return None

    return conjunction((hypothesis, multiplied(hypothesis) or TRUE))


def where_defined(hypothesis: Expr) -> Expr:
    """Return a hypothesis about all real numbers as one about those for which it is defined."""
    if not (isinstance(hypothesis, Binder) and hypothesis.op == "forall"):
        return hypothesis
    body = where_defined(hypothesis.body)
    needs = [x for x in conditions(body) if hypothesis.index in variables(x)]
    where = conjunction((hypothesis.where, *(needs if hypothesis.domain == REALS else ())))
    return bind("forall", hypothesis.index, hypothesis.domain, body, where)


def _require_constant(index: str, terms: Sequence[Expr]) -> None:
    """Refuse a member of a named set that is averaged as if it were a random variable."""
    for mean in (t for term in terms for t in walk(term) if isinstance(t, Binder)):
        if (mean.op, mean.domain) == ("mean", OUTCOMES) and index in variables(mean.body):
            is_alone = mean.index not in variables(mean.body)
            if is_alone or (index[0] in "XYZ" and Var(index) in _numbers(mean.body)):
                raise InputError(
                    f"{index} runs over a set, so it cannot be random; write {index}[i] for each i"
                )


def _numbers(term: Expr) -> Iterator[Expr]:
    """Yield the subterms that are not inside a subscript or an argument."""
    yield term
    for part in () if isinstance(term, Apply) else children(term):
        yield from _numbers(part)


def _stands_in(slope: Binder) -> bool:
    """Return whether a derivative's variable stands in for a term, as `x_var` does at `x[i]`."""
    stem, _, label = slope.index.rpartition("_")
    match slope.domain:
        case Apply(name, subscripts) if name == stem and label.isalpha():
            return Var(label) not in subscripts and slope.index in variables(slope.body)
    return False


def _parameters(tag: Expr) -> set[str]:
    """Return the variables in the subscript of an expectation, other than indices of sequences."""
    calls = (term for term in walk(tag) if isinstance(term, Apply) and set(term.marks) == {"["})
    return set(variables(tag)).difference(*map(variables, calls))


def _independent_of(tag: Expr | None, given: Sequence[Expr]) -> set[str]:
    """Return the names that a hypothesis makes independent of the subscript of an expectation."""
    said = (children(x) for x in given if _is(x, "independent") and tag in children(x))
    return {x.name for group in said for x in group if isinstance(x, Var) and x != tag}


class _Lowering:
    def __init__(self, statements: Sequence[Expr], random: frozenset[str]) -> None:
        terms = [term for statement in statements for term in walk(statement)]
        self.random, self.sets = random, set_names(statements)
        self.shapes = {t.name: t.marks for t in terms if isinstance(t, Apply)}
        tags = [t.args[1] for t in terms if isinstance(t, Call) and t.op == "over"]
        averages = sum(_is(term, "E", "Var", "Cov", "Pr") for term in terms)
        is_one = len(set(tags)) + (averages > len(tags)) <= 1
        is_one = is_one and not any(_independent_of(tag, statements[1:]) for tag in tags)
        #: An expectation with a subscript averages over a source of its own, unless it is alone.
        self.sources: list[Expr | None] = [None] if is_one else [None, *dict.fromkeys(tags)]
        #: For each source, the names that are said to be independent of it, which it leaves fixed.
        self.apart = {tag: _independent_of(tag, statements[1:]) for tag in self.sources[1:]}
        self.count, self.is_dominated = 0, DOMINATED in statements[1:]
        named = {name for tag in tags for name in free_names(tag, True)}
        #: Whether a model of the terms respects what their sources and events stand for. The mean
        #: of `X*Y` over `X` may or may not leave `Y` fixed.
        self.is_plain = is_one and (not named & random or random <= named)

    def statement(self, statement: Expr) -> Expr:
        """Return a statement, said of every outcome."""
        outcomes = {source: Var(f"{OUTCOME}{k or ''}") for k, source in enumerate(self.sources)}
        lowered = self.term(statement, outcomes, frozenset())
        for source, outcome in outcomes.items():
            if outcome.name in variables(lowered):
                lowered = bind("forall", outcome.name, self._space(source), lowered)
        return lowered

    def _space(self, source: Expr | None) -> Expr:
        return OUTCOMES if source is None else call("law", self.sources.index(source))

    def term(self, expr: Expr, outcomes: _Outcomes, bound: frozenset[str]) -> Expr:
        def part(inner: Expr) -> Expr:
            return self.term(inner, outcomes, bound)

        spend(1)
        match expr:
            case Var(name) | Apply(name) if name in self.random and name not in bound:
                args, marks = (expr.args, expr.marks) if isinstance(expr, Apply) else ((), "")
                own = [x for tag, x in outcomes.items() if name not in self.apart.get(tag, ())]
                return Apply(name, (*map(part, args), *own), marks + OUTCOME * len(own))
            case Binder():
                return self._binder(expr, outcomes, bound)
            case Call("abs", (Var(name) | Apply(name) as members,)) if name in self.sets:
                return bind("sum", "x", part(members), ONE)
            case Call("event", (name,)):
                return self._event(part(name), outcomes)
            case Call("iff", (a, b)):
                return conjunction(call("implies", *map(part, pair)) for pair in ((a, b), (b, a)))
            case Call("E" | "Var" | "Cov" | "Pr" | "given" | "over"):
                return self._average(expr, outcomes, bound)
            case Call("random" | "constant"):
                return TRUE
            case Call("independent" | "iid", args):
                return self._independence(expr.op, args, outcomes, bound)
        return mapped(expr, part)

    def _event(self, name: Expr, outcomes: _Outcomes) -> Expr:
        """Return the event that a term names. An index that runs over events is not random."""
        if variables(name).isdisjoint(x.name for x in outcomes.values()):
            self.is_plain = False
            name = Apply(APPLIED, (name, *outcomes.values()), APPLIED + OUTCOME * len(outcomes))
        return call(">", name, ZERO)

    def _binder(self, binder: Binder, outcomes: _Outcomes, bound: frozenset[str]) -> Expr:
        inside, index = bound | {binder.index}, binder.index
        domain = self.term(binder.domain, outcomes, bound)
        body, where = (self.term(x, outcomes, inside) for x in (binder.body, binder.where))
        if binder.op not in ("mean", "diff", "grad") and not isinstance(domain, Call):
            _require_constant(index, (body, where))
        match binder.op, domain:
            case "integral", Call("interval", (lo, hi)) if lo == OO or hi == -OO:
                return -bind("integral", index, call("interval", hi, lo), body, where)
        if binder.op == "inf":
            return -bind("sup", index, domain, -body, where)
        if binder.op == "argmax":
            return bind("argmin", index, domain, -body, where)
        if binder.op == "mean" and where != TRUE:
            mass = call("indicator", where)
            return bind("mean", index, domain, call("if", where, body, 0)) / bind(
                "mean", index, domain, mass
            )
        if binder.op != "diff":
            return bind(binder.op, index, domain, body, where)
        if "[" in self.shapes.get(index.rpartition("_")[0], "") and not _stands_in(binder):
            raise InputError(f"{index} is a term of a sequence; differentiate in a variable")
        spend_on(body)
        slope = differentiated(body, Var(index), self.is_dominated)
        needs = set(conditions(body)) - set(conditions(slope))
        return replace(slope + 0 * body if needs else slope, {Var(index): domain})

    def _average(self, expr: Expr, outcomes: _Outcomes, bound: frozenset[str]) -> Expr:
        source: Expr | None = None
        known: list[Expr] = []
        parameters: set[str] = set()
        while isinstance(expr, Call) and expr.op in ("given", "over"):
            known += expr.args[1:] if expr.op == "given" else ()
            source = expr.args[1] if expr.op == "over" and self.sources[1:] else source
            parameters |= _parameters(expr.args[1]) & bound if expr.op == "over" else set()
            expr = expr.args[0]
        space = self._space(source)
        if parameters:  # the law of E_theta moves with theta
            self.is_plain = False
            space = call("law", self.sources.index(source), *map(Var, sorted(parameters)))
        if not (isinstance(expr, Call) and expr.op in ("E", "Var", "Cov", "Pr")):
            raise InputError("only an expectation or a probability can be conditioned")
        # Under a sum over x, E[Y | x] is given the event that x stands for.
        known = [call("event", x) if isinstance(x, Var) and x.name in bound else x for x in known]
        variates = [x for x in known if sort(x) != Sort.PROPOSITION]
        self.count += bool(variates)
        outcome = Var(f"{OUTCOME}_{self.count}") if variates else outcomes[source]
        inner = {**outcomes, source: outcome}

        def within(term: Expr) -> Expr:
            return self.term(term, inner, bound)

        same = conjunction(call("=", within(x), self.term(x, outcomes, bound)) for x in variates)
        event = conjunction(within(x) for x in known if x not in variates)

        def mean(body: Expr) -> Expr:
            return bind("mean", outcome.name, space, body, same)

        def given_event(body: Expr) -> Expr:
            if event == TRUE:
                return mean(body)
            return mean(call("if", event, body, 0)) / mean(call("indicator", event))

        args = [within(arg) for arg in expr.args]
        if expr.op == "Pr":
            joint = mean(call("indicator", conjunction((args[0], event))))
            return joint if event == TRUE else joint / mean(call("indicator", event))
        if expr.op == "E":
            return given_event(args[0])
        first, last = (x - given_event(x) for x in (args[0], args[-1]))
        return given_event(first**2 if expr.op == "Var" else first * last)

    def _independence(
        self, op: str, args: Sequence[Expr], outcomes: _Outcomes, bound: frozenset[str]
    ) -> Expr:
        """Each argument becomes a function of the outcome, and of its subscripts if it has any."""
        blocks = []
        for arg in args:
            indices: list[str] = []
            arg = children(arg)[0] if _is(arg, "event") else arg
            if isinstance(arg, Var) and (not args[1:] or "[" in self.shapes.get(arg.name, "")):
                marks = self.shapes.get(arg.name, "[")
                indices = [f"ι{k}" for k in range(len(marks))]
                arg = Apply(arg.name, tuple(map(Var, indices)), marks)
            block = bind("function", outcomes[None].name, OUTCOMES, self.term(arg, outcomes, bound))
            for index in reversed(indices):
                block = bind("function", index, REALS, block)
            blocks.append(block)
        return Call(op, tuple(blocks))
