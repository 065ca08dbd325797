"""What a claim's own letters suggest, though the text does not say it. Each entry has a doubt."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from theorykit.formula.names import range_of
from theorykit.formula.plain import to_plain
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    binders,
    calls,
    lone_name,
    one_sided,
    symbols,
)
from theorykit.notes.reading.statements import for_all, for_any
from theorykit.notes.reading.templates import filled
from theorykit.terms import (
    ONE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    rational,
    variables,
)

if TYPE_CHECKING:
    from theorykit.notes.reading.link import Link

#: Statements, each with what it assumes in words.
_Said: TypeAlias = Iterator[tuple[Expr, str]]

_ORTHOGONAL = re.compile("ortho(?:gonal|normal)|eigenvector|singular vector|正交")
_BASES = (*"epquvw", "phi", "psi")
_FEATURES = frozenset(["phi", "phi_bold", "Phi", "psi"])
_TARGETS = frozenset("yt")
_MARKS = re.compile("_(?:up|hat|tilde)")


def customs(link: Link, claim: Expr, given: Sequence[Entry]) -> Iterator[Entry]:
    """Yield the likely meanings of the names in a claim that some entries leave open."""
    told = {name for e in given if e.head and e.role is not Role.FACT for name in e.names}
    lone = one_sided(claim) - told
    said = [
        *_stacked(link, claim, given),
        *_labels(claim),
        *_memberships(link, claim),
        *_counts(claim, lone),
        *_sizes(claim, lone),
        *_kernels(claim, lone),
    ]
    yield from (
        Entry(statement, Role.USUAL, doubt=words) for statement, words in dict(said).items()
    )
    exponents = {name for power in calls(claim, "^") for name in variables(power.args[1])}
    if {"p", "q"} <= exponents and "q" not in told:
        p, q = Var("p"), Var("q")
        for statement in (call("=", q, p / (p - 1)), call(">", p, 1)):
            yield Entry(statement, Role.USUAL, doubt="p and q are conjugate exponents")


def _summed(claim: Expr) -> dict[str, tuple[Apply, Binder]]:
    """Return each sequence that is summed from its first term, with one such sum."""
    return {
        term.name: (term, total)
        for total in binders(claim, "sum", "prod")
        if getattr(total.domain, "op", "") == "range" and children(total.domain)[0] == ONE
        for term in applications(total.body)
        if term.marks == "[" and term.args == (Var(total.index),)
    }


def _stacked(link: Link, claim: Expr, given: Sequence[Entry]) -> _Said:
    """Yield that the `x_i` are the rows or columns of `X`, and that a basis is orthonormal."""
    turned = {lone_name(x.args[0]) for x in calls(claim, "transpose")}
    for name, (term, total) in _summed(claim).items():
        whole = Var(_MARKS.sub("", name[0].upper() + name[1:]))
        whole = Var(bold) if (bold := f"{whole.name}_bold") in variables(claim) else whole
        is_beside = name[0].islower() and whole.name in variables(claim)
        is_beside &= not one_sided(claim).isdisjoint([name, whole.name])
        is_a_basis = name in turned and name.partition("_")[0] in _BASES and _is_orthogonal(link)
        if not (is_beside or is_a_basis) or any(_ties(e, name, whole) for e in given):
            continue
        part = _part(link, claim, term, whole) if is_beside else "column"
        whole = whole if is_beside else Var(f"{whole.name}_basis")
        taken = call(part or "row", whole, *term.args)
        each = call("=", term, taken if part == "column" else call("transpose", taken))
        words = f"{to_plain(term)} is {part} {total.index} of {whole.name}"
        orthonormal = f"the {to_plain(term)} are orthonormal"
        if part:
            yield (
                bind("forall", total.index, total.domain, each),
                words if is_beside else orthonormal,
            )
        if is_a_basis and part == "column":
            yield filled(r"X^\top X = I", {"X": whole}), orthonormal


def _ties(entry: Entry, name: str, whole: Var) -> bool:
    """Return whether an entry already gives a sequence by a matrix, or the matrix by it."""
    is_either = entry.head == whole or (entry.head is not None and lone_name(entry.head) == name)
    return is_either and {name, whole.name} <= entry.names


def _is_orthogonal(link: Link) -> bool:
    return any(_ORTHOGONAL.search(x.text) for x in (*link.sentence.preceding, link.sentence))


def _part(link: Link, claim: Expr, term: Apply, whole: Var) -> str:
    """Return "row" or "column", whichever of a matrix a vector fits, or "" if they are no such."""
    shapes = {
        lone_name(x): sizes for x, *sizes in map(children, link.typed(claim, ()).declarations)
    }
    length, sizes = shapes.get(term.name, []), shapes.get(whole.name, [])
    if len(length) != 1 or len(sizes) != 2:
        return ""
    fitting = [part for part, x in zip(("column", "row"), sizes, strict=True) if [x] == length]
    return fitting[0] if len(fitting) == 1 else "row" if term.name[0] == "x" else "column"


def _tests(claim: Expr) -> Iterator[Call]:
    """Yield the equations by which a claim picks out terms or cases."""
    conditions = [x.args[0] for x in calls(claim, "indicator", "if")]
    conditions += [x.where for x in binders(claim, "sum", "prod")]
    return (x for x in conditions if isinstance(x, Call) and x.op == "=" and lone_name(x.args[0]))


def _labels(claim: Expr) -> _Said:
    """Yield that a name which is tested for just 0 and 1, or -1 and 1, has no other value."""
    values: dict[Expr, set[Expr]] = defaultdict(set)
    for test in _tests(claim):
        values[test.args[0]].add(test.args[1])
    for term, seen in values.items():
        numbers = {rational(x) for x in seen}
        if numbers in ({0, 1}, {-1, 1}):
            low = -1 if -1 in numbers else 0
            points = variables(term) if isinstance(term, Apply) else ()
            said = for_all(call("in", term, call("list", low, 1)), points, [], {})
            yield said, f"{to_plain(term)} is {low} or 1"


def _memberships(link: Link, claim: Expr) -> _Said:
    """Yield that of some indicators which are summed over their last index, just one is 1."""
    lone = one_sided(claim)
    places = {x for term in applications(claim) if term.marks == "[" for x in term.args}
    picked = [x for x in places if isinstance(x, Var) and x.name in lone & variables(claim)]
    for total in binders(claim, "sum"):
        for term in dict.fromkeys(applications(total.body)):
            is_picked = len(picked) == 1 and term.marks == "[" and term.name in lone & _TARGETS
            is_one = is_picked or Trait.MEMBERSHIP in link.context.traits_of(term.name)
            if (
                is_one
                and term.args[-1] == Var(total.index)
                and (is_picked or total.index not in "in")
            ):
                rest, name = term.args[:-1], f"{term.name}_class"
                label = Apply(name, rest, term.marks[:-1]) if rest else Var(name)
                label = picked[0] if is_picked else label
                each = call("=", term, call("indicator", call("=", label, term.args[-1])))
                for said in (each, call("in", label, total.domain)):
                    yield for_all(said, variables(term), [], {}), f"{term.name} is one-hot"


def _kernels(claim: Expr, lone: frozenset[str]) -> _Said:
    """Yield that `K_ij` is `K(x_i, x_j)`, and that `K(a, b)` is the inner product of features."""
    terms = list(applications(claim))
    arrays = variables(claim) | {x.name for x in terms if x.marks == "[["}
    features = [x.name for x in terms if x.marks == "(" and x.name in lone & _FEATURES]
    totals = {total.index: total.domain for total in binders(claim, "sum")}
    for kernel in (x for x in terms if x.marks == "(," and x.name.partition("_")[0] in ("K", "k")):
        places = [x.args[0] for x in kernel.args if isinstance(x, Apply) and x.marks == "["]
        indices = [x.name for x in dict.fromkeys(places) if isinstance(x, Var) and x.name in totals]
        if len(indices) == 2 and (name := kernel.name.capitalize()) in arrays:
            said = call("=", Apply(name, tuple(places), "[["), kernel)
            for index in reversed(indices):
                said = bind("forall", index, totals[index], said)
            yield said, f"{name} is the Gram matrix"
        if features and kernel.name in lone:
            a, b = Var("a_point"), Var("b_point")
            value = call("inner", *(Apply(features[0], (x,), "(") for x in (a, b)))
            said = call("=", Apply(kernel.name, (a, b), "(,"), value)
            yield for_any(said, variables(said)), f"{kernel.name} is the kernel of {features[0]}"


def _sizes(claim: Expr, lone: frozenset[str]) -> _Said:
    """Yield that `N` is the number of terms of a sum over `n` that states no range."""
    for total in binders(claim, "sum", "prod"):
        letters = {total.index.upper(), *("nmN" if total.index in "ij" else "")}
        sizes = letters & lone & variables(claim) - {"I", "X", "Y", "Z"}
        if total.domain == range_of(total.index) and len(sizes) == 1 and total.index.islower():
            size, terms = Var(min(sizes)), bind("sum", total.index, total.domain, ONE)
            yield call("=", size, terms), f"{total.index} takes {size.name} values"
            return


def _counts(claim: Expr, lone: frozenset[str]) -> _Said:
    """Yield that `n_k` counts the labels that are `k`, and that a sum runs over all of `H`."""
    counts = {x.name for x in applications(claim) if x.marks == "[" and x.name in ("n", "N", "m")}
    sets = [x for x in calls(claim, "abs") if lone_name(x) in lone & {"H", "H_cal"}]
    for total in binders(claim, "sum"):
        label = next(
            (x.args[0] for x in _tests(total) if total.index in variables(x.args[0])), None
        )
        if isinstance(label, Apply) and counts and label.name in lone and total.index != "k":
            count = Apply(min(counts), (Var("k"),), "[")
            hits = call("indicator", call("=", label, Var("k")))
            said = call("=", count, bind("sum", total.index, total.domain, hits))
            yield for_all(said, "k", [], {}), f"{to_plain(count)} counts the labels that are k"
            return
        match total.domain:
            case Call("range", (first, Var() as last)) if sets and first == ONE:
                if symbols(last) <= lone:
                    for said in (call("finite", *sets[0].args), call("=", last, sets[0])):
                        yield said, f"{to_plain(sets[0])} = {last.name}"
