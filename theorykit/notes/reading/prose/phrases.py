"""Reads what a sentence says in words about its names, by a table of phrases.

A phrase counts only if every word between the names and it is understood. So "positive reals" is
a hypothesis, and "the number of positive examples" and "not positive" are none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from theorykit.catalog import recognise
from theorykit.errors import InputError
from theorykit.formula.latex import Environment, Member
from theorykit.notes.reading.entries import Trait, names_in, symbols
from theorykit.notes.reading.prose.sentences import SLOT, Sentence
from theorykit.notes.reading.prose.stance import Stance, is_reported, stance_of
from theorykit.notes.reading.prose.vocabulary import WORDS, Description, name_of, of_law
from theorykit.notes.reading.statements import membership
from theorykit.terms import Apply, Call, E, Expr, Var, call, number

#: Stands for the letters of which a name is a function, where the text does not list them.
ANYTHING = "*"

_NEUTRAL = (
    r"an?|two|three|some|any|all|every|each|both|and|also|fixed|arbitrary|given|real(?:-valued)?s?"
    r"|numbers?|scalars?|variables?|sets?|class|hypothesis"
    r"|sequence of|⟦\d+⟧(?= i)"
    r"|(?:twice )?differentiable|integrable|bounded|almost surely|samples?|trials?"
)
_WORD = rf"(?:{'|'.join(WORDS)}|{_NEUTRAL})(?![\w-])"
_MEANINGS = [(re.compile(words), meaning) for words, meaning in WORDS.items()]
_RUN = rf"(?:{_WORD},? ?)+"
_NAMES = r"⟦\d+⟧(?:(?:,|,? and) ⟦\d+⟧)*"
_BOUNDARY = (
    r"(?=\s*(?:$|[,.:(⟦]|(?:bernoulli|poisson|binomial|with|and|such|that|on|in|of|for|taking"
    r"|having|following|which|whose|satisf\w+|then|we|so|from|where|i\.e)\b))"
)
_AFTER_NAMES = re.compile(
    rf"(?P<names>{_NAMES}) (?:(?:be|is|are|denotes?) (?P<run>{_RUN}{_BOUNDARY})?"
    r"|(?:of ⟦\d+⟧ [a-z. ]{0,30} (?=has ))?(?=ha(?:s|ve) |takes? |follows? |lies? ))"
)
_BEFORE_NAMES = re.compile(rf"(?<![\w-])(?P<run>{_RUN})(?<!and )(?<!, )(?P<names>{_NAMES})")
_UNREAL = r"matri(?:x|ces)|vectors?|operators?|complex(?: numbers?)?|permutations?|quaternions?"
_MODIFIERS = r"(?:(?!(?:of|in|on|for|to|from|with|by|that|and|or|not|the)\b)[\w⟦⟧-]+,? ){0,4}"
_CALLED_UNREAL = (
    re.compile(
        rf"(?P<names>{_NAMES}) (?:(?:be|is|are|denotes?) (?:the )?|the ){_MODIFIERS}(?:{_UNREAL})\b"
    ),
    re.compile(rf"\b(?:{_UNREAL}|group,? (?:and |with )?) ?(?P<names>{_NAMES})"),
)
_QUALIFIED = re.compile(
    r"(?:\b(?:pairwise|conditionally|linearly|not|non|semi)[- ]|⟦\d+⟧ or "
    r"|(?:given|conditional(?:ly)? on|conditioned on) ⟦\d+⟧, (?:the )?(?:random )?(?:variables )?)$"
)
_HEDGED = re.compile(
    r"\b(?:not|or|given|conditional\w*|on average|in expectation|with high probability"
    r"|respectively|disjoint +from"
    r"|(?:positive|negative) +with probability(?! one))\b"
)
_CALLED_RANDOM = re.compile(r"(?:(?!of |on |in |not )\w+ ){0,2}random (?:variable|number)")
_STATED_DOMAIN = re.compile(rf"(?:on|for|over|in) (?:all |the interval )?{SLOT}")
_NEXT_SUBJECT = re.compile(
    rf"\b(?:then|let|suppose|assume|we|if)\b|{_NAMES} (?:be|is|are|has|have)\b"
)
_LAW = re.compile(
    r"(bernoulli|binomial|poisson|normal|gaussian|uniform)(?: ?\((?:⟦\d+⟧,? ?)+\)"
    r"|(?: random| variables?| trials?| distribution)* with (?:success )?"
    r"(?:parameter|probability|rate) ⟦\d+⟧)"
)
_MOMENT = re.compile(
    r"(mean|expectation|expected value|variance|standard deviation)s? "
    rf"(?:{SLOT}|(zero|one|0|1)\b)"
)
_RANGE = re.compile(rf"(?:values |bounded |supported |lies? )?(?:in|on) (?:the interval )?{SLOT}")
_INDEPENDENT_OF = re.compile(rf"independent of {SLOT}")
_CONNECTIVE = re.compile(
    r"[ ,]+|(?:with|has|have|having|and|an?|the|each|common|finite|same|tak(?:es?|ing)"
    r"|follow(?:s|ing)?|random|variables?|non-?zero)\b"
)
_BASE = re.compile(
    r"(?:\blog\w*|⟦\d+⟧)[^.]{0,40}\bbase[- ](?:⟦(\d+)⟧|(2|10|two|ten)\b)|\bbase[- ](2|10) log"
)
_NATURAL = re.compile(r"\b(?:is|are|denotes?|means?|use|take) (?:the )?natural log")
_LOG_MEANS = re.compile(r"(?<![^=])\\log:?=\\log_(2|10)(?![^=])")
_DEPENDS = re.compile(
    rf"{SLOT}(?:[^⟦]{{0,60}}(?<!not )\b(?:depends? on|function of)| (?:be|is) the [\w-]+ of)"
    rf" (?:the \w+ )?{SLOT}"
)
_CALLED_A_FUNCTION = re.compile(
    rf"{SLOT} (?:be|is|denotes) (?:the|an?) (?:[\w-]+ )?"
    r"(?:function|(?:log-)?likelihood|loss|prediction|output|normali[sz]\w+ constant)\b"
)
_METRIC = re.compile(rf"\b([a-z]{{6,}}) {SLOT}")
_MEAN_OF = re.compile(rf"\b(?:mean|average) {SLOT} of {SLOT} (?P<rest>.*)")
_NUMBERS = {"zero": 0, "0": 0, "one": 1, "1": 1, "2": 2, "two": 2, "10": 10, "ten": 10}
_UNINFORMATIVE = re.compile(
    r"\W*(?:(?:and|with|such|that|where|for|all|any|then|we|have|get)\W+|⟦\d+⟧\W*)*"
)


class Phrases:
    """The phrases of one sentence."""

    def __init__(self, sentence: Sentence, names: Environment) -> None:
        self.sentence, self.names, self.text = sentence, names, " ".join(sentence.text.split())

    def descriptions(self) -> Iterator[Description]:
        """Yield what the sentence says of each list of names, unless it denies or only wants it."""
        for pattern in (_BEFORE_NAMES, _AFTER_NAMES):
            for found in pattern.finditer(self.text):
                rest = _NEXT_SUBJECT.split(self.text[found.end() :])[0]
                if description := self._described(found, rest):
                    yield description
        yield from self._unreal()
        yield from self._sample_means()
        for found in _METRIC.finditer(self.text):
            term = self._term(found[2]) if recognise(found[1]) else None
            if isinstance(term, Var) and not recognise(term.name):
                said = call("=", term, Var(found[1].capitalize()))
                yield Description(int(found[2]), [Member(term, None, None)], [said])

    def dependences(self) -> Iterator[tuple[str, frozenset[str]]]:
        """Yield each name that is said to depend on others, with those or else with `ANYTHING`."""
        for slot in map(int, _CALLED_A_FUNCTION.findall(self.text)):
            yield from ((name, frozenset([ANYTHING])) for name in names_in(self._terms(slot)))
        for found in _DEPENDS.finditer(self.text):
            sources = names_in(self._terms(int(found[2])))
            yield from ((name, sources) for name in names_in(self._terms(int(found[1]))))

    def log_base(self) -> Expr | None:
        r"""Return the base that the sentence gives to `\log`, if it does."""
        if _NATURAL.search(self.text):
            return E
        if is_reported(self.sentence):
            return None
        formulas = self.sentence.formulas
        joined = "=".join(f.maths.text for f in formulas if len(f.maths.text) < 30)
        if said := _LOG_MEANS.search(re.sub(r"[\s{}]", "", joined)):
            return number(int(said[1]))
        found = "base" in self.text and _BASE.search(self.text)
        if not found or not ("log" in self.text or any("log" in f.maths.text for f in formulas)):
            return None
        return self._term(found[1]) if found[1] else number(_NUMBERS[found[2] or found[3]])

    def _described(self, found: re.Match[str], rest: str) -> Description | None:
        slots = [int(slot) for slot in re.findall(SLOT, found["names"])]
        lists = [self._members(slot) for slot in slots]
        if found.re is _BEFORE_NAMES:  # the names end where a statement starts
            lists = lists[: next((k for k, members in enumerate(lists) if not members), None)]
        elif self.sentence.formulas[slots[0]].relates and len(slots) > 1:
            slots, lists = slots[1:], lists[1:]
        members = [member for members in lists for member in members]
        if not members:
            return None
        stance = stance_of(self.sentence, slots[0], bounds_a_name=lambda: True)
        is_object = re.search(
            r"\b(?:of|in|on|over|to|from|than|between) (?:the )?$", self.text[: found.start()]
        )
        if stance in (Stance.DENIED, Stance.WANTED) or (is_object and found.re is _AFTER_NAMES):
            return None
        if found.re is _AFTER_NAMES and _HEDGED.search(f"{found['run']} {rest[:25]}"):
            return Description(slots[0], members, is_partly_read=True)
        description = Description(slots[0], members, introduces=" be " in found[0])
        if _QUALIFIED.search(self.text[: found.start()]) or self._has_a_domain(found["run"], rest):
            return replace(description, is_partly_read=True)
        self._apply(found["run"] or "", description)
        if found.re is _AFTER_NAMES and _CALLED_RANDOM.match(rest):
            description.named("random")
        rest = self._apply_tails(rest, description)
        if found.re is _AFTER_NAMES and not _UNINFORMATIVE.fullmatch(rest + " "):
            description.is_partly_read = True
        return description

    def _has_a_domain(self, run: str | None, rest: str) -> bool:
        """Return whether a function is said to be monotone or convex between some numbers only."""
        domain = _STATED_DOMAIN.match(rest)
        if not domain or not re.search("creasing|convex", run or ""):
            return False
        return any(map(str.isdigit, self.sentence.formulas[int(domain[1])].maths.text))

    def _apply(self, run: str, description: Description) -> None:
        for word in re.finditer(_WORD, run):
            said = next((f for key, f in _MEANINGS if key.match(run[word.start() :])), None)
            if said:
                said(description)

    def _apply_tails(self, rest: str, d: Description) -> str:
        """Read phrases such as "with mean m" up to the first that is unknown; return the rest."""
        while True:
            if found := _MOMENT.match(rest):
                value = self._term(found[2]) if found[2] else number(_NUMBERS[found[3]])
                if value is not None and (len(d.members) == 1 or "s " not in found[0]):
                    self._moment(d, found[1], value)
            elif found := _RANGE.match(rest):
                d.each(
                    partial(
                        membership, formula=self.sentence.formulas[int(found[1])], names=self.names
                    )
                )
            elif found := _LAW.match(rest):
                terms = [x for slot in re.findall(SLOT, found[0]) for x in self._terms(int(slot))]
                d.named("random")
                d.each(partial(of_law, found[1], terms))
            elif found := _INDEPENDENT_OF.match(rest):
                if isinstance(other := self._term(found[1]), Var) and other.name[0].isupper():
                    d.each(partial(call, "independent", other))
            elif (found := re.match(SLOT, rest)) and self.sentence.formulas[int(found[1])].relates:
                pass  # a condition, which is read as a formula
            elif not (found := _CONNECTIVE.match(rest)):
                return rest
            rest = rest[found.end() :]

    def _moment(self, d: Description, moment: str, value: Expr) -> None:
        d.named("random")
        if not any(
            isinstance(m.term, Apply) and symbols(value) & symbols(m.term) for m in d.members
        ):
            d.statements += [call("constant", Var(name)) for name in sorted(symbols(value))]
        if moment == "standard deviation":
            d.statements.append(call(">=", value, 0))
            value = value**2
        operator = "Var" if moment in ("variance", "standard deviation") else "E"
        d.each(lambda x: call("=", call(operator, x), value))

    def _unreal(self) -> Iterator[Description]:
        """Yield the names that are called matrices or the like, whatever else is said of them."""
        for found in (x for pattern in _CALLED_UNREAL for x in pattern.finditer(self.text)):
            slots = [int(slot) for slot in re.findall(SLOT, found["names"])]
            members = [m for slot in slots for m in self._members(slot) if isinstance(m.term, Var)]
            yield Description(slots[0], members, traits={Trait.UNREAL})

    def _sample_means(self) -> Iterator[Description]:
        """Yield what "the mean X̄ of n independent ... variables" says of the sequence X."""
        if not (found := _MEAN_OF.search(self.text)):
            return
        mean, count = self._term(found[1]), self._term(found[2])
        stem, bar, _ = (name_of(mean) or "" if mean else "").partition("_bar")
        if bar and count and (run := re.match(_RUN, found["rest"])):
            member = Member(Apply(stem, (Var("i"),), "["), "i", call("range", 1, count))
            description = Description(int(found[1]), [member], introduces=True)
            description.read_as("sequences")
            self._apply(run[0], description)
            self._apply_tails(found["rest"][run.end() :], description)
            yield description

    def _members(self, slot: int) -> list[Member]:
        """Return the names that a formula lists, or that it bounds as `a > 0` does."""
        clauses = self.sentence.formulas[slot].clauses
        with suppress(InputError):
            members = [m for clause in clauses[:1] for m in clause.sides[0].members(self.names)]
            if members[1:] and clauses[0].sides[0].syntax[0].is_group("("):
                return []  # what is said of a pair is not said of its parts
            is_bound = all(sign.text != "=" for clause in clauses for sign in clause.signs)
            if is_bound and all(name_of(m.term) and not isinstance(m.term, Call) for m in members):
                return members
        return []

    def _terms(self, slot: int) -> Sequence[Expr]:
        formula = self.sentence.formulas[slot]
        with suppress(InputError):
            return [m.term for c in formula.clauses for m in c.sides[0].members(self.names)]
        return ()

    def _term(self, slot: str) -> Expr | None:
        terms = self._terms(int(slot))
        return terms[0] if len(terms) == 1 else None
