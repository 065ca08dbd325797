"""Turns the words that describe some names into statements and traits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from theorykit.catalog import recognise
from theorykit.errors import InputError
from theorykit.formula.latex import Clause, Member
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import ARRAYS, Trait, name_of, names_in
from theorykit.notes.reading.field.laws import CONTINUOUS, law_says
from theorykit.notes.reading.prose.noun_phrases import NounPhrase, NounPhrases, Use
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.tags import Tag
from theorykit.notes.reading.prose.vocabulary import PARAMETER, SHAPE, SPAN, Part, Said, Word, iid
from theorykit.notes.reading.templates import filled
from theorykit.terms import Apply, Call, Expr, Num, Var, call

_CHOSEN = ("adaptive", "adapted", "computed", "drawn", "estimated", "learned", "sampled", "tuned")
_SPREAD = re.compile("deviation|precision")
_NO_MATRIX = {Trait.RANDOM, Trait.FUNCTION, Trait.VECTOR, Trait.NUMBER}


@dataclass(eq=False)
class Description:
    """What some words, or a law, say of the terms that are listed from formula number `at` on."""

    at: int
    members: list[Member]
    #: Each statement, with the member that it is about, and whether it is sure.
    statements: list[tuple[Expr, Member | None, bool]] = field(default_factory=list)
    traits: set[Trait] = field(default_factory=set)
    #: Whether the names start afresh here, as in "let X be".
    introduces: bool = False
    is_indefinite: bool = False
    is_law: bool = False
    #: The names on which its own are said to depend.
    sources: frozenset[str] = frozenset()
    #: The names in its words' own formulas, such as the `m` of "with mean m".
    parameters: frozenset[str] = frozenset()
    #: Its tags that were understood, and those that only name or explain something.
    read: set[Tag] = field(default_factory=set)
    asides: set[Tag] = field(default_factory=set)

    @property
    def subjects(self) -> frozenset[str]:
        """The names that are described."""
        return frozenset(filter(None, (name_of(member.term) for member in self.members)))

    def declare(self, operator: str, names: frozenset[str], is_sure: bool = True) -> None:
        """Add that some names are random, or constant."""
        self.statements += [(call(operator, Var(name)), None, is_sure) for name in sorted(names)]


def descriptions(sentence: Sentence, context: Context) -> Iterator[Description]:
    """Yield what a sentence says of each list of names, which may be nothing."""
    names = context.environment
    phrases = NounPhrases(sentence, names, context.last_function)
    for phrase in phrases:
        description = _described(phrase, context)
        if Trait.SQUARE in description.traits:
            _allow_oblong(description, [*sentence.formulas[phrase.at].statements(names)], context)
        if phrase.at == 0 and sentence.tags[0].text == "fix":
            description.traits.add(Trait.CONSTANT)
            description.declare("constant", description.subjects)
        if Trait.FUNCTION in description.traits or sentence.formulas[phrase.at].declares_a_function:
            description.traits.add(Trait.FUNCTION)
            phrases.function = max(description.subjects, default="")
        yield description


def _allow_oblong(found: Description, own: list[Expr], context: Context) -> None:
    """Drop `U U^T = I` from what "orthogonal" says, if `U` has two different sizes."""
    older = [] if found.introduces else [entry.statement for entry in context.entries]
    for said in (*older, *own, *(x for x, _, _ in found.statements)):
        match said:
            case Call("matrix", (name, rows, columns)) if rows != columns:
                both = [filled(x, {"X": name}) for x in (r"X^\top X = I", r"X X^\top = I")]
                if {*both} <= {x for x, _, _ in found.statements}:
                    found.statements = [x for x in found.statements if x[0] != both[1]]
                    found.traits = found.traits - {Trait.SQUARE} | {Trait.MATRIX}


def law_in(clause: Clause, sentence: Sentence, at: int, context: Context) -> Description | None:
    r"""Return what a clause such as `X \sim N(0, 1)` says, if it is one.

    It is not sure if a parameter is random, or if a deviation may stand for a variance.
    """
    if [sign.text for sign in clause.signs] != [r"\sim"]:
        return None
    members = list(clause.sides[0].members(context.environment))
    found = Description(at, members, traits={Trait.RANDOM, Trait.DESCRIBED}, is_law=True)
    terms = [member.term for member in members]
    if not all(isinstance(x, Var | Apply) for x in terms) or any(map(_is_a_density, terms)):
        return None
    found.declare("random", found.subjects)
    if any("iid" in re.sub(r"\W", "", note.text.lower()) for note in clause.notes):
        found.statements += [(x, None, True) for x in iid(members)]
    said: list[tuple[Expr, Member]] = []
    with suppress(InputError):
        law, parameters = clause.sides[1].distribution(context.environment)
        found.parameters = names_in(parameters)
        found.traits.update([Trait.CONTINUOUS] * law.lower().startswith(CONTINUOUS))
        said = [(x, m) for m in members for x in law_says(law, m.term, parameters) or ()]
        is_mixed = any(Trait.RANDOM in context.traits_of(x) for x in found.parameters)
        told = [x.text for x in sentence.preceding if "parameter" in x.text]
        is_no_variance = any(map(_SPREAD.search, [sentence.text, *told]))
        is_no_variance &= all(isinstance(x, Var | Num) for x in parameters[1:])
        is_sure = not (
            clause.doubt or is_mixed or is_no_variance or parameters[1:] == (Var("sigma"),)
        )
        found.statements += [
            (x, member, is_sure)
            for x, member in said
            if not (is_mixed and getattr(x, "op", "") == "constant")
        ]
    found.traits.update([Trait.UNREAD] * (not said))
    return found


def _is_a_density(term: Expr) -> bool:
    return isinstance(term, Apply) and "(" in term.marks and term.name in ("p", "q", "P")


def _described(phrase: NounPhrase, context: Context) -> Description:
    found = Description(phrase.at, phrase.members, introduces=phrase.introduces)
    found.read, found.asides, found.is_indefinite = phrase.read, phrase.asides, phrase.is_indefinite
    known = {trait for use in phrase.uses if use.word for trait in use.word.traits}
    known = known.union(*map(context.traits_of, () if phrase.introduces else found.subjects))
    for at, (use, following) in enumerate(zip_longest(phrase.uses, phrase.uses[1:])):
        if use.word and _suits(use.word, found, known):
            if not (following and _modifies(use, following)):
                _apply(use, use.word, found)
        else:
            found.read.discard(use.tag)
            found.asides.add(use.tag)
            if following and (use.tag.is_a_prefix or use.tag.text == "log"):
                following.word = None  # a log-probability is no probability
            if following and (
                use.tag.is_a_prefix or (following.word and not _is_a_kind(following.word))
            ):
                for later in phrase.uses[at + 1 :]:  # as in "nearly independent"
                    later.is_sure = False
    _apply_law(phrase.uses, found)
    is_unread = bool(found.asides or (phrase.is_beside_unknown and not phrase.uses))
    found.traits.update(
        [Trait.UNREAD] * is_unread, [Trait.DESCRIBED] * bool(phrase.uses or is_unread)
    )
    _settle(found, all(use.is_sure for use in phrase.uses))
    return found


def _suits(word: Word, found: Description, traits: set[Trait]) -> bool:
    """Return whether a law is said of a variable, and a word such as "symmetric" of a matrix."""
    if word.law:  # said of a density, it names the law of some other variable
        return (
            not any("(" in getattr(x.term, "marks", "") for x in found.members)
            and Trait.FUNCTION not in traits
        )
    if Trait.SQUARE not in word.traits:
        return True
    is_capital = all(name[0].isupper() for name in found.subjects)
    return Trait.MATRIX in traits or (is_capital and traits.isdisjoint(_NO_MATRIX))


def _modifies(use: Use, following: Use) -> bool:
    """Return whether a noun only narrows the next, as in "a probability distribution"."""
    is_a_number = use.word is not None and Trait.NUMBER in use.word.traits and bool(use.word.each)
    return is_a_number and all(x.word and x.word.part is Part.NOUN for x in (use, following))


def _is_a_kind(word: Word) -> bool:
    return not (word.each or word.together or word.law or Trait.CONSTANT in word.traits)


def _apply(use: Use, word: Word, found: Description) -> None:
    found.traits.update(word.traits)
    if Trait.DEPENDENT in word.traits:
        found.sources |= names_in(use.arguments)
    if word.part in (Part.ATTRIBUTE, Part.SUFFIX):
        found.parameters |= names_in(use.arguments) - found.subjects
    is_shared = not (word.part is Part.ATTRIBUTE and use.tag.text[-1] == "s" and found.members[1:])
    if not is_shared or len(use.arguments) > 1 + (word in (SHAPE, SPAN)):
        return
    with suppress(InputError):
        for member in found.members if word.each else ():
            said = word.each(member.term, *use.arguments) if word.each else ()
            found.statements += [(x, member, use.is_sure) for x in _listed(said)]
        if word.together:
            said = word.together(found.members, *use.arguments)
            found.statements += [(x, None, use.is_sure) for x in _listed(said)]


def _listed(said: Said) -> list[Expr]:
    """Return some statements, less any such as `I = I` that says nothing."""
    found = [said] if isinstance(said, Expr) else said
    return [
        x for x in found if not (isinstance(x, Call) and x.op == "=" and x.args[0] == x.args[1])
    ]


def _apply_law(uses: list[Use], found: Description) -> None:
    """Add what a law says, if all its parameters are given."""
    named = [(x.word.law, x.is_sure) for x in uses if x.word and x.word.law and x.tag in found.read]
    if not named:
        return
    (law, is_sure), found.is_law = named[0], True
    is_normal = law == "normal" and [x.tag.text for x in uses[-2:]] == ["mean", "variance"]
    given = uses[-2:] if is_normal else [use for use in uses if use.word is PARAMETER]
    found.traits.update([Trait.CONTINUOUS] * law.endswith("normal"))
    for member in found.members:
        said = law_says(law, member.term, [x for use in given for x in use.arguments])
        found.statements += [(x, member, is_sure) for x in said or ()]


def _settle(found: Description, is_sure: bool) -> None:
    """Drop the traits that others outweigh, and state those that the kernel knows."""
    traits, names = found.traits, found.subjects
    if not traits.isdisjoint({*ARRAYS, Trait.FUNCTION, Trait.UNREAL}):
        traits -= {Trait.NUMBER, Trait.REAL, Trait.ARRAY}
    if any(isinstance(x.term, Apply) and "(" in x.term.marks for x in found.members):
        traits -= {Trait.SAMPLED, Trait.ARRAY}
    if any(isinstance(x.term, Apply) for x in found.members) and not traits.isdisjoint(
        {*ARRAYS, Trait.NUMBER}
    ):
        traits.add(Trait.SEQUENCE)
    is_adaptive = any(x.at >= 0 or x.text in _CHOSEN for x in found.asides)
    if is_adaptive and Trait.NUMBER in traits:  # as in "the step size is computed from g"
        traits.discard(Trait.CONSTANT)
    if Trait.RANDOM in traits:
        traits.discard(Trait.CONSTANT)
        found.declare("random", names)
        found.declare("constant", found.parameters)
    elif Trait.CONSTANT in traits and Trait.FUNCTION not in traits:
        found.declare("constant", names, is_sure)
    for tag in found.asides if len(found.asides) == 1 else ():  # as in "the precision P"
        if len(tag.text) > 5 and recognise(tag.text) and not any(map(recognise, names)):
            metric = Var(tag.text.capitalize())
            found.statements += [
                (call("=", Var(name), metric), None, True) for name in sorted(names)
            ]
