"""What is carried from one sentence of a document to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from theorykit.errors import InputError
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.directives import Directives, Ignore, Mark, apply_comment
from theorykit.notes.reading.entries import Entry, Role
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.cases import is_a_function, is_about_a_law, suppositions
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.usage import Usage
from theorykit.notes.sources.blocks import Directive, Fence, Kind
from theorykit.notes.sources.places import Place
from theorykit.terms import Const

RECENT = 12  # how many earlier links a step may look back on
_WITHIN_A_CASE = ("then", "in this case", "in that case")


@dataclass
class Thread:
    """The context, the links read so far, and what the next formula may carry on.

    `last` is the statement from which an arrow would start, and `arrow` one that is left open.
    `conditional` entries end with their sentence. `hidden` ones are the claims now being proved.
    """

    context: Context
    items: list[Link | Fence] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    mark: Mark | None = None
    #: The checks that are turned off for the next formula, and each such code with its place.
    ignored: frozenset[str] = frozenset()
    codes: list[tuple[str, Place]] = field(default_factory=list)
    kinds: tuple[Kind, ...] = ()
    last: list[Link] = field(default_factory=list)
    arrow: str = ""
    #: The last link of the last display, which a display that starts with a sign carries on.
    open_chain: Link | None = None
    #: The unread words of the sentence before, if that had no formula of its own to explain.
    remark: list[str] = field(default_factory=list)
    #: Whether the passage is an exercise whose lines may be wrong, or the next line is said to be.
    is_an_exercise: bool = False
    follows_a_warning: bool = False
    usage: Usage = field(default_factory=Usage)
    theorems: set[Entry] = field(default_factory=set)
    equations: dict[str, list[Entry]] = field(default_factory=dict)
    recent: tuple[Link, ...] = ()
    labelled: dict[str, list[Entry]] = field(default_factory=dict)
    conclusions: set[Entry] = field(default_factory=set)
    conditional: list[Entry] = field(default_factory=list)
    has_premise: bool = False
    suspended: tuple[Entry, ...] = ()
    #: The names about which the "if" before the present one was.
    last_premise: frozenset[str] = frozenset()
    #: The entries that were in force before the passage, and before its last supposition.
    before_passage: tuple[Entry, ...] = ()
    before_case: tuple[Entry, ...] | None = None
    #: Whether that supposition is an "if" in a theorem, which may cover only one of its parts.
    case_is_a_part: bool = False
    hidden: set[Entry] = field(default_factory=set)
    #: Constants that this document uses as variables, as a prior `pi` is.
    rebound: set[Const] = field(default_factory=set)
    #: In how many of the document's formulas each letter stands.
    census: Counter[str] = field(default_factory=Counter)

    @property
    def in_theorem(self) -> bool:
        """Whether the statement of a theorem is being read."""
        closed = [kind for kind in self.kinds if kind in (Kind.THEOREM, Kind.PROOF)]
        return closed[-1:] == [Kind.THEOREM]

    def interrupt(self, forget: bool = False) -> None:
        """End the statement that an arrow or a bare sign would carry on."""
        self.last, self.arrow = [], ""
        if forget:
            self.recent, self.open_chain, self.remark = (), None, []

    def open_cases(self, account: Account) -> bool:
        """End the case that a sentence leaves, and begin the one that it supposes.

        Return whether an "if" in it is a hypothesis of a whole theorem. It is taken for one until a
        later "if" shows that the theorem has parts.
        """
        sentence = account.sentence
        openers = {
            phrase.opener for phrase in account.phrases if phrase.stance is not Stance.DENIED
        }
        if sentence.tags and not self._keeps_conditions(account):
            self.end_conditions()
        supposes = Cue.SUPPOSE in openers and not (
            sentence.has(Cue.ALSO) and self.before_case is not None
        )
        leading = [
            tag.cue for tag in takewhile(lambda tag: tag.cue is not Cue.FORMULA, sentence.tags)
        ]
        if Cue.OTHERWISE in leading or (supposes and Cue.TURN in leading):
            self.end_case()
        if account.changes_the_setting or Cue.OTHERWISE in leading:
            self.context = self.context.doubting(suppositions(self.context))
        elif account.acts:
            laws = [e for e in suppositions(self.context) if is_about_a_law(e)]
            self.context = self.context.doubting(laws)
        if sentence.has(Cue.ANEW):
            self.context = self.context.doubting(
                [e for e in self.context.of(Role.DEFINITION) if is_a_function(e)]
            )
        is_conditional = Cue.IF in openers or Cue.EQUALITY in openers
        lasts = self.in_theorem and not self._is_at_a_later_part()
        if is_conditional and not lasts and self.in_theorem and self.case_is_a_part:
            self.end_case()
        if supposes or (is_conditional and lasts):
            self.before_case, self.case_is_a_part = self.context.entries, is_conditional and lasts
        self.has_premise |= is_conditional and not lasts
        self.is_an_exercise |= Cue.EXERCISE in [tag.cue for tag in sentence.tags[:4]]
        return lasts

    def finish(self, account: Account) -> None:
        """Note what a sentence leaves for the next."""
        sentence = account.sentence
        if not sentence.tags:
            return
        last = account.phrases[-1]
        is_a_premise = last.stance is not Stance.DENIED and not sentence.has(
            Cue.EVENT, Cue.EQUALITY
        )
        if sentence.tags[-1].cue not in (Cue.FORMULA, Cue.COMMA) or not is_a_premise:
            self.interrupt()
        if sentence.has(Cue.CONTRADICTION) and not sentence.has(Cue.SUPPOSE):
            self.end_case()
        self.remark = account.remark
        self.follows_a_warning = sentence.has(Cue.MISTAKE) and not (
            sentence.is_a_question or any(x.relates for x in sentence.formulas)
        )

    def _keeps_conditions(self, account: Account) -> bool:
        """Return whether a sentence is under the last "if". After cases, "so" may cover all."""
        first, before = account.sentence.tags[0], account.sentence.preceding[-1:]
        completes = first.cue is Cue.FORMULA and any(x.is_unfinished for x in before)
        premises = {x for e in self.conditional if e.role is Role.HYPOTHESIS for x in e.subjects}
        is_a_later_case = not premises.isdisjoint(self.last_premise)
        if any(x.tags[-1].cue is Cue.OTHERWISE for x in before if x.tags):
            return False  # as after "it is 1 if x > 0, and 0 otherwise"
        return completes or (
            first.cue is Cue.HENCE and (first.text in _WITHIN_A_CASE or not is_a_later_case)
        )

    def _is_at_a_later_part(self) -> bool:
        """Return whether a theorem has come to a list of parts, or has drawn a conclusion."""
        concluded = self.conclusions.intersection(self.context.entries)
        return self.kinds[-1:] == (Kind.ITEM,) or not concluded <= {*self.before_passage}

    def suppose(self, entries: Iterable[Entry]) -> None:
        """Note entries that end with their "if"."""
        self.suspended = self.suspended if self.conditional else self.context.entries
        self.conditional += entries

    def end_conditions(self) -> None:
        """End the scope of an "if". Its conditions stay as hints, and its definitions in doubt."""
        premises = [entry for entry in self.conditional if entry.role is not Role.FACT]
        premises = [e for e in premises if e.role is not Role.DEFINITION or e.is_a_case]
        self.last_premise = frozenset(name for entry in premises for name in entry.subjects)
        if self.conditional:
            context = self.context
            defined = [e for e in self.conditional if e.role is Role.DEFINITION and not e.is_a_case]
            ended = set(self.conditional).difference(defined)
            kept = [entry for entry in context.entries if entry not in ended]
            restored = [
                e for e in self.suspended if e not in kept and e.role is not Role.DEFINITION
            ]
            hints = [replace(entry, role=Role.HINT) for entry in premises]
            self.context = replace(context, entries=(*restored, *kept, *hints)).doubting(defined)
        self.conditional, self.suspended, self.has_premise = [], (), False

    def end_case(self) -> None:
        """End the last supposition, and the lines that followed it."""
        self.end_conditions()
        if self.before_case is not None:
            before = set(self.before_case)
            ended = {*suppositions(self.context), *self.context.of(Role.FACT)} - before
            self.context, self.before_case = self.context.dropping(ended), None

    def cited(self, labels: Iterable[str]) -> tuple[Entry, ...]:
        """Return the entries under some labels, less the claims that are being proved."""
        found = (entry for label in labels for entry in self.labelled.get(label.strip("() "), ()))
        return tuple(dict.fromkeys(entry for entry in found if entry not in self.hidden))

    def obey(self, directives: Iterable[Directive]) -> None:
        """Apply some directives, and note their faults."""
        for directive in directives:
            self._obey(directive)

    def _obey(self, directive: Directive) -> None:
        try:
            outcome = apply_comment(
                directive.text, directive.place, self.context.directives, directive.macros
            )
            if isinstance(outcome, Directives):
                self.context = replace(self.context, directives=outcome)
            elif isinstance(outcome, Ignore):
                self.ignored |= outcome.codes
                self.codes += [(code, directive.place) for code in sorted(outcome.codes)]
            elif self.mark and self.mark.skip != outcome.skip:
                raise InputError("one formula is marked both claim and skip; remove one")
            else:
                self.mark = replace(
                    outcome, given=(self.mark.given if self.mark else ()) + outcome.given
                )
        except InputError as error:
            self.errors.append(f"{directive.place}: {error}")
