"""Builds a link's symbol table: from declarations, then from use nearby, then from use anywhere."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from theorykit.formula.latex import Environment, Member
from theorykit.formula.typing import Kind, SymbolTable
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Role, Trait
from theorykit.terms import Apply, Expr, Var, call, walk

#: The kind that each trait declares. Where a name has several, the last counts.
_KINDS = {
    Trait.NUMBER: Kind.NUMBER,
    Trait.VECTOR: Kind.VECTOR,
    Trait.ROW: Kind.ROW,
    Trait.MATRIX: Kind.MATRIX,
    Trait.SQUARE: Kind.SQUARE,
    Trait.DENSITY: Kind.DENSITY,
}


@dataclass(eq=False)
class Usage:
    """The statements of a document, or of a section within `outer`.

    Its table is not to be asked for until the whole document has been read.
    """

    outer: Usage | None = None
    statements: list[Expr] = field(default_factory=list)
    names: Environment = field(default_factory=Environment)

    def note(self, statements: Iterable[Expr]) -> None:
        """Add some statements, here and in the document."""
        statements = list(statements)
        self.statements += statements
        if self.outer:
            self.outer.note(statements)

    def note_kinds(self, members: Iterable[Member], traits: Collection[Trait]) -> None:
        """Add that some names are called vectors or matrices, a hint beyond their scope."""
        size = Var("d")
        if Trait.MATRIX in traits or Trait.SQUARE in traits:
            self.note(call("matrix", member.term, size, size) for member in members)
        elif Trait.VECTOR in traits:
            self.note(call("vector", member.term, size) for member in members)

    @cached_property
    def table(self) -> SymbolTable:
        """What the use of the names shows."""
        table = self.outer.table if self.outer else SymbolTable().showing(self.names)
        return table.using(self.statements)


def with_declarations(
    table: SymbolTable, context: Context, statements: Collection[Expr]
) -> SymbolTable:
    """Return a table with what the text in force has declared of the names in some statements."""
    described = {term for x in statements for term in walk(x) if isinstance(term, Var | Apply)}
    for term in sorted((x for x in described if x.name in context.traits), key=repr):
        traits = context.traits_of(term.name)
        kinds = [kind for trait, kind in _KINDS.items() if trait in traits]
        if isinstance(term, Apply) and Kind.VECTOR in kinds:
            kinds.append(Kind.VECTOR)  # the vectors `W_i` of a matrix `W`
        is_whole = isinstance(term, Var) or Trait.DENSITY in traits or Trait.SEQUENCE in traits
        if kinds and is_whole and not (isinstance(term, Var) and Trait.SEQUENCE in traits):
            table = table.stating(term, kinds[-1])
    shapes = (entry.statement for entry in context.of(Role.HYPOTHESIS) if entry.is_a_declaration)
    return table.declaring(*shapes, *context.directives.hypotheses)
