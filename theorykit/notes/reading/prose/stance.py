"""What a sentence does with each of its formulas: supposes it, asserts it, wants it, denies it."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from theorykit.formula.latex.syntax import has
from theorykit.notes.reading.prose.limits import is_an_alternative
from theorykit.notes.reading.prose.sentences import SLOT, Sentence


class Stance(Enum):
    """How a formula is put forward."""

    #: No word says.
    STATED = auto()
    ASSERTED = auto()
    #: Given as a reason: "since ...".
    RECALLED = auto()
    #: Taken to hold from here on: "let", "suppose", "for", "where".
    SUPPOSED = auto()
    #: Taken to hold in this sentence: "if", "when".
    CONDITIONAL = auto()
    DEFINED = auto()
    #: A requirement, an equation to solve, or something that is yet to be shown.
    WANTED = auto()
    #: Offered as enough for what was wanted.
    SUFFICIENT = auto()
    #: Negated, quoted or called a mistake.
    DENIED = auto()

    @property
    def is_granted(self) -> bool:
        """Whether the formula is taken to hold without being claimed."""
        return self in (Stance.SUPPOSED, Stance.CONDITIONAL, Stance.DEFINED)


def _cues(table: dict[Stance, str]) -> re.Pattern[str]:
    choices = "|".join(f"(?P<{stance.name}>{words})" for stance, words in table.items())
    return re.compile(rf"\b(?=[a-z])(?:{choices})\b")


#: Words that set the stance for the rest of the sentence.
_MAIN = _cues(
    {
        Stance.WANTED: r"wants?|wish|would like|needs?|requires?|requiring|must|solves?|seek"
        r"|(?:to|will|shall|now|we) (?:show|prove|verify|check|find)|claim|whether|goal"
        r"|hypothesis is|subject to|constraints?|to (?:get|ensure|guarantee)",
        Stance.SUFFICIENT: r"enough|suffices?|sufficient",
        Stance.DEFINED: r"defin(?:e|ed|ing)|put(?:ting)?|set(?:ting)?(?= ⟦)|writ(?:e|ing)(?= ⟦)"
        r"|choos(?:e|ing)|pick(?:ing)?|tak(?:e|ing)(?= ⟦)|substituting(?= ⟦)|denot(?:e|ing)",
        Stance.SUPPOSED: r"let|suppos(?:e|ing)|assum(?:e|ing)|consider|fix|throughout",
        Stance.ASSERTED: r"then|hence|so(?! that)|thus|therefore|consequently|ha(?:ve|s)(?=:| ⟦)"
        r"|get|obtain|gives?|yields?|follows(?! an? )|impl(?:y|ies)|becomes?|says|states|shows"
        r"|(?:ha(?:ve|s)|we) (?:found|shown|showed|seen|saw|derived|obtained)"
        r"|conclude|arrive|leads|recall|note|know|see|find|by(?= \S+ (?:inequality|lemma|theorem))"
        r"|by the|by(?= \(ref)|^\s*by(?= [\w'’–-]+,)",
    }
)
#: Words that set it for their own clause only.
_SUBORDINATE = _cues(
    {
        Stance.CONDITIONAL: r"if|iff|when|whenever|once|provided|case"
        r"|(?<!arrive )at(?! least| most)|(?:event|probability|chance) that|until",
        Stance.SUPPOSED: r"for|where|here|with|given|satisfying|every|any|each|all",
        Stance.RECALLED: r"since|because|using|as(?= ⟦)|uses?|fact that",
    }
)
_NAMED_IN_PASSING = re.compile(r"\b(?:of|variable|function|sum|combination|mean) $")
_LISTING = re.compile(r"[\s,]*(?:(?:and|as well as|with)\s+)?(?:(?:an?|all|any|some|that)\s+)*")
_MISTAKE = re.compile(
    r"\b(?:(?:common|classic|typical|frequent) (?:mistake|error|misconception)|mistake (?:is|to)"
    r"|mistakenly|wrongly|incorrect\w*|erroneous\w*|tempt\w+|fallac\w+|naive\w*|counterexample"
    r"|(?:is|be|are) (?:wrong|false)\b(?! (?:pos|neg))|not (?:true|hold|valid|the case|correct)"
    r"|(?:is|are) not (?:satisfied|met)"
    r"|(?:may|can|might) fail|fails|contradict\w*|impossible|absurd|no (?:real )?solutions?"
    r"|believe|students? (?:\w+ )?(?:writes?|claims?|thinks?)|(?:might|may) (?:think|guess|hope))"
)
#: Words that report another convention than the text's own.
_RIVAL = re.compile(
    r"\b(?:(?:some|other|many|most|older|several|certain) (?:\w+ )?"
    r"(?:authors|(?:text)?books|texts|sources|papers|references|people|packages|software|programs)"
    r"|others (?:use|write|define|take|prefer)|(?:an)?other (?:\w+ )?(?:conventions?|definitions?)"
    r"|(?:alternative|different) (?:conventions?|definitions?|parametri[sz]ations?)"
    r"|(?:sometimes|elsewhere) (?:\w+ ){0,2}(?:defined?|uses?|used|sees?|taken?))\b"
)
_VARIANT = re.compile(
    r"\b(?:instead|alternativ\w+|another|whereas|unlike|(?:un)?biased|versions?|variants?|modified"
    r"|adjusted|corrected|rescaled|normali[sz]ed|conventions?|in contrast)\b"
)
_NEGATION = re.compile(r"(?:\b(?:not|cannot|never|neither|nor|without|unless|except)|n't)\b[^,:]*$")
_OTHER_ARITHMETIC = re.compile(
    r"\b(?:mod|modulo|gf(?=\()|in binary|boolean|floating[- ]point|(?:integer|floor) division"
    r"|xor|integer part|to (?:first|second|leading) order)\b"
)
_INDICATES = re.compile(r"=\s*[-+]?[01][\s,.]*$")
_OTHERWISE = re.compile(r"\b(?:otherwise|else|if not)\b")
_IN_A_CASE = re.compile(
    r" ?(?:if|when|whenever|means|indicates|denotes|for(?! (?:all|every|any|each|simplicity)))"
    r" [a-z]"
)
_SOMETIMES = re.compile(r" ?(?:with (?:probability|chance)|w\.p\.)(?! one| 1\b(?!/))")
_RUNS_ON = re.compile(r" ?(?:\\?%|per ?cent|[+×/^]|[-–−*] ?[⟦0-9])")
_RUNS_IN = re.compile(r"(?:[⟧0-9] ?[-–−+×/]|@|\b(?:times|twice|minus|plus|divided by)) ?\Z")
#: Words that complete a number, as in "1 in 1000" and "2 million".
_SCALE = re.compile(r" ?(?:(?:in|out of|per) ⟦?[0-9]|remainder\b|thousand\b|[mb]illion\b)")
_FUNCTION_OF = re.compile(
    r"\b(?:derivative|gradient|integral|root|log\w*|square|inverse|reciprocal|half|average) of \Z"
)
_NAMES_A_NUMBER = re.compile(
    r"\b(?!(?:that|then|so|hence|thus|therefore|consequently|since|because|and|but|have|get"
    r"|gives|yields|implies|obtain) )[a-z]+ \Z"
)
_OPERATORS = ("+", "*", "/")


def stance_of(sentence: Sentence, at: int, bounds_a_name: Callable[[], bool]) -> Stance:
    """Return the stance of one formula. A list of conditions goes on while each bounds a name.

    `bounds_a_name` has to read the formula, so it is asked only if the words leave a choice.
    """
    before, lead = sentence.before(at), sentence.words[at]
    is_wrong = sentence.is_retracted or _found(_MISTAKE, sentence.text)
    if is_wrong or _NEGATION.search(before) or _is_in_quotes(before):
        return Stance.DENIED
    if (rival := _found(_RIVAL, sentence.text)) and not re.search(r"\bwe\b", before[rival.end() :]):
        return Stance.DENIED
    if (
        _NAMED_IN_PASSING.search(lead)
        and sentence.formulas[at].is_inline_equation
        and bounds_a_name()
    ):
        return Stance.DEFINED
    main, minor = (_last(cues, f"{before}⟦") for cues in (_MAIN, _SUBORDINATE))
    stance = Stance[str(main.lastgroup)] if main else Stance.STATED
    if main and stance is Stance.DEFINED and _is_over(before[main.end() :], lead, bounds_a_name):
        stance = Stance.ASSERTED  # as in "Choosing t = 1, ..."
    if not minor or (main and main.end() > minor.start()):
        return stance
    clause = before[minor.end() :]
    stands_apart = sentence.formulas[at].maths.display and re.sub(r"that|\s", "", clause)
    if stands_apart or _is_over(clause, lead, bounds_a_name):
        return Stance.ASSERTED if stance is Stance.STATED and "," in clause else stance
    if "⟧" in clause and not (re.search(r"\b(?:and|that)\b", lead) or bounds_a_name()):
        return stance
    if minor[0] == "for" and sentence.formulas[at].is_inline_equation:
        return Stance.CONDITIONAL  # a special case, as in "for a = b"
    return Stance[str(minor.lastgroup)]


@lru_cache(maxsize=16)  # each formula of a sentence asks the same
def _found(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return pattern.search(text)


def _is_in_quotes(before: str) -> bool:
    """Return whether some text leaves a quotation open."""
    return (
        before.count('"') % 2 == 1
        or "“" in before.rpartition("”")[2]
        or "``" in before.rpartition("'")[2]
    )


def _last(cues: re.Pattern[str], text: str) -> re.Match[str] | None:
    return max(cues.finditer(text), key=re.Match.start, default=None)


def _is_over(clause: str, lead: str, bounds_a_name: Callable[[], bool]) -> bool:
    """Return whether a comma has closed a clause, rather than carried on a list in it."""
    words = re.sub(rf"{SLOT}\s*,(?=\s*(?:and\s*)?⟦)", "", clause)
    listed = _LISTING.fullmatch(lead) and clause.endswith(f"⟧{lead}")
    if listed and ("and" in lead or bounds_a_name()):
        words = words.removesuffix(lead)
    return "," in words or "，" in words


def is_reported(sentence: Sentence) -> bool:
    """Return whether a sentence tells of another convention than the text's own."""
    return _found(_RIVAL, sentence.text) is not None


def offers_a_variant(sentence: Sentence, at: int) -> bool:
    """Return whether the words before a formula set it apart from an earlier one like it."""
    return _VARIANT.search(sentence.before(at)) is not None


def _is_one_case(sentence: Sentence, at: int) -> bool:
    """Return whether an equation is like the first of "y = 1 for a hit, and 0 otherwise"."""
    if not _INDICATES.search(sentence.formulas[at].maths.text):
        return False
    return bool(_found(_OTHERWISE, sentence.text) or _IN_A_CASE.match(sentence.after(at)))


def _runs_on(sentence: Sentence, at: int) -> bool:
    """Return whether the words or the formula after a formula may finish its last side."""
    after, last = sentence.after(at), sentence.formulas[at].syntax[-1:]
    if _RUNS_ON.match(after) or (last and last[0].kind == "number" and _SCALE.match(after)):
        return True
    following = sentence.formulas[at + 1 : at + 2] if not sentence.words[at + 1].strip() else []
    return any(
        has(x.syntax[:1], _OPERATORS if x.relates else (*_OPERATORS, "-")) for x in following
    )


def _runs_in(sentence: Sentence, at: int) -> bool:
    """Return whether a formula's first side may start in the words or the formula before it."""
    formula, lead = sentence.formulas[at], sentence.words[at]
    earlier = sentence.formulas[at - 1].syntax[-1:] if at and not lead.strip() else ()
    if _RUNS_IN.search(sentence.before(at)[-12:]) or has(formula.syntax[:1], _OPERATORS):
        return True
    if has(earlier, (*_OPERATORS, "-")):
        return True
    first = formula.clauses[0].sides[0].syntax if formula.relates else ()
    if formula.maths.display or not first:
        return False
    if len(first) == 1 and first[0].kind == "number" and first[0].is_bare:  # "class 1 = 30/40"
        is_an_outcome = "probability" in lead or "chance" in lead
        return first[0].text.isdigit() and bool(is_an_outcome or _NAMES_A_NUMBER.search(lead))
    is_named = first[0].kind == "name" and first[0].sup is None  # as in "of f(x) = x^2 is"
    return not is_named and _FUNCTION_OF.search(lead) is not None


def doubt_from_prose(sentence: Sentence, at: int) -> str:
    """Return why the words around a formula keep it from being taken at face value, if they do."""
    if _runs_on(sentence, at) or _runs_in(sentence, at):
        return "it runs on outside its delimiters"
    if sentence.formulas[at].is_inline_equation and _is_one_case(sentence, at):
        return "it is one case of a definition by cases"
    if _SOMETIMES.match(sentence.after(at)) and sentence.formulas[at].is_inline_equation:
        return "it holds for some outcomes only"
    if is_an_alternative(sentence, at):
        return "it is one of several alternatives"
    if words := _found(_OTHER_ARITHMETIC, sentence.text):
        return f"the text around it says '{words.group()}'"
    return ""
