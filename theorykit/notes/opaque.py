r"""Reads LaTeX in which `\Pr[...]`, `R(h)` and the like are unknown numbers.

An opaque term becomes a variable whose name is its own text in braces, so that two terms are the
same number only when they are written the same.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from theorykit.errors import ParseError
from theorykit.formula.latex_grammar import BRACKETS, LatexReader
from theorykit.formula.latex_names import OPERATORS
from theorykit.formula.latex_rows import RELATIONS
from theorykit.formula.names import GREEK_NAMES, is_indexed, words
from theorykit.formula.tokens import Token, group_end, holds_sum, is_symbol, nesting, number_names
from theorykit.terms import ONE, ZERO, Call, Expr, Link, Node, Rel, Var, call, variables

_PROBABILITIES = words(r"\Pr \P \Prob \prob \PP \mathbb{P} \mathbf{P} \mathbb{Pr} Pr Prob")
_ORDERS = words("O o Omega Theta omega O_tilde O_cal Omega_tilde Theta_tilde O_p o_p O_P o_P")
#: Operators that apply to a bracket, or failing one to the product after them.
_PREFIXES = frozenset(
    [*(f"\\{name}" for name in OPERATORS - {"mod"}), *words(r"\E \EE \Ex \mathbf{E} \mathbf{1}")]
)
#: Operators that bind a variable, and so reach as far as that variable does.
_BINDERS = words(
    r"\sum \prod \int \iint \sup \inf \lim \limsup \liminf \arg \argmin \argmax min max"
)
_TIGHT = re.compile(r" (?=[)\]},^_])|(?<=[(\[{^_]) |(?<=[\w}]) (?=[(\[{])")


def depends_on(terms: Sequence[str]) -> str:
    """Why a link with some opaque terms is not settled."""
    return f"it depends on {' and '.join(terms)}, which {'are' if terms[1:] else 'is'} opaque"


def is_opaque(name: str) -> bool:
    """Whether a variable stands for an opaque term."""
    return name.startswith("{")


def opaque_in(node: Node) -> frozenset[str]:
    """The opaque terms of a formula."""
    return frozenset(filter(is_opaque, variables(node)))


def is_probability(expr: Expr) -> bool:
    """Whether an expression is one probability."""
    return isinstance(expr, Var) and re.match(r"\{Pr[\[(_^ ]", expr.name) is not None


def is_order(name: str) -> bool:
    """Whether an opaque term is, or holds, a term such as `O(n)`, which is no number at all."""
    return is_opaque(name) and not _ORDERS.isdisjoint(re.findall(r"(\w+)[(\[]", name))


def known_range(name: str) -> tuple[Link, ...]:
    """What is known of an opaque term's value."""
    term = Var(name)
    if is_probability(term):
        return Rel(ZERO, "<=", term), Rel(term, "<=", ONE)
    return (Rel(term, ">=", ZERO),) if name.startswith((r"{\|", "{| |")) else ()


def numbers_in(tokens: Sequence[Token], declared: Collection[str]) -> frozenset[str]:
    """The names that multiply a bracketed sum: none that is plainly called elsewhere."""
    called = {
        token.text
        for at, token in enumerate(tokens[:-1])
        if is_symbol(tokens[at + 1], BRACKETS) and not holds_sum(tokens, at + 1)
    }
    return number_names(tokens) - (called - number_names([])) | frozenset(declared)


class OpaqueReader(LatexReader):
    r"""A reader for notes. `log_base`, if set, is the base of a bare `\log`."""

    log_base: int | None = None

    def logarithm(self, natural: Expr, base: Expr | None) -> Expr:
        r"""What `\log` means, given the natural logarithm of its argument."""
        if base is None and self.log_base:
            return natural / call("ln", self.log_base)
        return super().logarithm(natural, base)

    def sees_factor(self) -> bool:
        """Whether a factor starts here, just after a term."""
        return super().sees_factor() or self.sees_operator() or self.sees(r"\|", r"\langle")

    def sees_operator(self) -> bool:
        """Whether a symbol is next that applies to what follows it."""
        kind, text, *_ = self.token
        known = text in _PREFIXES or text in _BINDERS or text in _PROBABILITIES
        return kind == "symbol" and (known or text.startswith(r"\mathbb{"))

    def power(self) -> Expr:
        """As for any LaTeX, but a call or an indexed name is opaque, together with its exponent."""
        if self.token.kind != "name" or self.is_plain_name():
            return super().power()
        start, stop = self.at, self.past_scripts(self.at + 1)
        if is_symbol(self.tokens[stop], BRACKETS):
            stop = group_end(self.tokens, stop)
        if self.is_event(start, stop):
            term = self.opaque(stop, "Pr")
            return term ** self.argument() if self.accept("^") else term
        return self.opaque(self.past_scripts(stop))  # n(x)^2 may be n*x^2

    def is_plain_name(self) -> bool:
        """Whether the name that is next is neither applied to anything nor indexed."""
        try:
            self.check_name()
        except ParseError:
            return False
        return self.tokens[self.at + 1].text != "_"

    def is_event(self, start: int, stop: int) -> bool:
        """Whether a call is a probability. `P(x)` may be a density or a polynomial."""
        stem, inside = self.tokens[start].text.partition("_")[0], self.tokens[start + 1 : stop]
        if not is_symbol(inside[0], BRACKETS):
            return False
        return stem in _PROBABILITIES or (stem == "P" and any(map(_tells_of_event, inside)))

    def term(self) -> Expr:
        """A term, which may be a norm, an inner product or an operator with what it applies to."""
        start = self.at
        if self.token.text in (r"\sum", "min", "max"):
            try:
                term = super().term()
                if self.tokens[start].kind == "function" or not opaque_in(term):
                    return term
            except ParseError:
                if self.tokens[start].kind == "function" and self.tokens[start + 1].text != "_":
                    raise
            self.at = start  # an opaque term under a sum may vary with the index
            return self.opaque(self.reach())
        if self.sees(r"\langle"):
            return self.opaque(group_end(self.tokens, start))
        if self.sees(r"\|"):
            return self.norm()
        if self.sees("|") and self.tokens[start + 1].text == "|":
            return self.double_bars()
        if not self.sees_operator():
            return super().term()
        stop = self.past_scripts(start + 1)
        if self.token.text in _BINDERS or not is_symbol(self.tokens[stop], BRACKETS):
            return self.opaque(self.reach())
        head = "Pr" if self.token.text in _PROBABILITIES else None
        return self.opaque(group_end(self.tokens, stop), head)

    def norm(self) -> Expr:
        r"""`\|...\|`, with its subscript."""
        at = self.at + 1
        while at < len(self.tokens) and self.tokens[at].text != r"\|":
            at = group_end(self.tokens, at)
        if at >= len(self.tokens) or is_symbol(self.tokens[at - 1], (r"\|", "+", "-")):
            raise self.fault("it is unclear where this norm ends")
        subscripted = self.tokens[at + 1].text == "_"
        return self.opaque(group_end(self.tokens, at + 2) if subscripted else at + 1)

    def double_bars(self) -> Expr:
        """`||a| - |b||` is an absolute value, but `||x||` is a norm."""
        start, term = self.at, self.enclosed()
        match term:
            case Call("abs", (Call("abs", _),)):
                stop = group_end(self.tokens, self.at + 1) if self.sees("_") else self.at
                self.at = start
                return self.opaque(stop)
        return term

    def past_scripts(self, at: int) -> int:
        """The index after any subscripts, superscripts and primes that start at `at`."""
        while at < len(self.tokens) and is_symbol(self.tokens[at], ("_", "^", "'")):
            at = at + 1 if self.tokens[at].text == "'" else group_end(self.tokens, at + 1)
        return min(at, len(self.tokens) - 1)

    def reach(self) -> int:
        """Where the operator that is next ends: after the last term that its variables are in."""
        if is_symbol(self.tokens[self.at - 1], ("/",)):
            raise self.fault("it is unclear how far this operator reaches")
        body = self.past_scripts(self.at + 1)
        ends = self.term_ends(body)
        if ends[0] == body:
            raise self.fault(f"{self.token.text} is applied to nothing")
        if self.token.text in (r"\int", r"\iint"):
            return ends[-1]
        scripts = takewhile(
            lambda t: t.text not in (*RELATIONS, "^"), self.tokens[self.at + 1 : body]
        )
        bound = [token.text for token in scripts if token.kind == "name"]
        reach = ends[0]
        for start, end in pairwise(ends):
            term = self.tokens[start:end]
            free = takewhile(lambda token: token.text not in _BINDERS, term)
            if any(_mentions(token, bound) for token in free):
                reach = end
        return reach

    def term_ends(self, body: int) -> list[int]:
        """Where each term ends, from `body` to the end of the bracket that it stands in."""
        at = body
        ends: list[int] = []
        open_bars: set[str] = set()
        while at < len(self.tokens) - 1 and nesting(self.tokens[at]) >= 0:
            token = self.tokens[at]
            after_operator = at == body or is_symbol(self.tokens[at - 1], ("+", "-", "*", "/"))
            if is_symbol(token, (",", r"\over", *RELATIONS)):
                break
            if token.text == "|" and self.in_bars and not open_bars and not after_operator:
                break
            if is_symbol(token, ("|", r"\|")):
                open_bars ^= {token.text}
            elif is_symbol(token, ("+", "-")) and not open_bars and not after_operator:
                ends.append(at)
            at = group_end(self.tokens, at)
        return [*ends, min(at, len(self.tokens) - 1)]

    def opaque(self, stop: int, head: str | None = None) -> Expr:
        """Take the tokens up to `stop` as one unknown number. `head` respells the first."""
        taken = self.tokens[self.at : stop]
        if sum(map(nesting, taken)) or stop >= len(self.tokens):
            raise self.fault("a bracket is never closed")
        texts = [token.text.strip() for token in taken]
        if head:
            texts[0] = head + "".join(texts[0].partition("_")[1:])
        self.at = stop
        return Var("{" + _TIGHT.sub("", " ".join(texts)) + "}")


def _tells_of_event(token: Token) -> bool:
    """Whether a token is a relation, words, or a capital such as names a set."""
    word = token.kind == "name" and len(token.text.partition("_")[0]) > 2
    named = token.text[:1].isupper() or (word and token.text.partition("_")[0] not in GREEK_NAMES)
    return token.text in RELATIONS or token.kind == "prose" or named


def _mentions(token: Token, bound: Collection[str]) -> bool:
    return token.kind == "name" and any(
        token.text == name or is_indexed(token.text, name) for name in bound
    )
