"""Words that limit how far a statement holds, or that end a supposition."""

from __future__ import annotations

import re
from enum import Enum, auto

from theorykit.notes.reading.prose.sentences import SLOT, Sentence

_CONDITION = re.compile(
    r"\b(?:(?:if|when|whenever)\b(?! (?:we|you|one)\b)|provided|as long as|means that|unless|except"
    r"|(?:is|are) (?:called|said)|we (?:say|call))"
)
_EQUALITY_CASE = re.compile(r"\b(?:equality|only if|iff|attained|achieved)\b")
_PARTICULAR = re.compile(
    r"\b(?:some|exists?|there (?:is|are)|at least one|pick|choose|induct\w+ (?:hypoth|assum)\w+"
    r"|(?:for|when) (?:\w+ )?(?:small|large)|near|close to"
    r"|satisfies|solves|meet|intersect|at the (?:optim|minim|maxim)\w+)\b"
)
_CHANCE_EVENT = re.compile(
    r"\b(?:with (?:\w+ )?probability(?! one| 1\b)|w\.(?:h\.)?p\b|reject|observ(?:e|ed) ⟦"
    r"|except on an? (?:event|set)|with (?:\S+ )?confidence"
    r"|(?:events?|probability that|chance that)(?: that|:)? ⟦)"
)
_OTHER_LAW = re.compile(
    r"\b(?:given ⟦|condition(?:al|ally|ed)|truncated|censored|is the standard deviation|precision)"
)
_UNIFORM = re.compile(r"\b(?:all|every|simultaneously|uniformly)\b")
_OR = re.compile(r"\W*or(?: else| when| if| that)?\W*")
_SUPPOSES = re.compile(r"\b(?:suppos(?:e|ing)|assum(?:e|ing))\b")
_ADDS = re.compile(r"\b(?:also|further(?:more)?|in addition|additionally|moreover)\b")
_ANOTHER_CASE = re.compile(
    r"^\W*(?:otherwise|if not|if (?:this|that) fails|conversely|(?:for|in) the remaining"
    r"|case (?!1\b|i\b)\w+\W*(?:$|:))"
    r"|\b(?:(?:suppose|assume) (?:not|otherwise|instead|now instead)|instead,? (?:suppose|assume)"
    r"|for the converse|(?:other|reverse|opposite) (?:direction|case|implication)"
    r"|inducti(?:ve|on) step)\b"
)
_GENERAL_CASE = re.compile(
    r"^\W*(?:(?:so |but )?in general|for general)\b|\bare (?:dependent|correlated|not independent)"
    r"|\b(?:drop|relax|remov|without)\w* (?:the|this|that|any) (?:\w+ )?(?:assumption|hypothesis)"
    r"|^\W*without (?:independence|convexity|normality)|\b(?:to|in|for) the general case"
    r"|^\W*(?:whether or not|unconditionally|outside this|on the complement"
    r"|for (?:an? )?(?:concave|overlapping|dependent|(?:\w+ly )?correlated|uncentr\w+) [a-z])"
)
_FURTHER_CASE = re.compile(
    r"^\W*(?:(?:now|next|finally|on the other hand),? (?:suppose|assume)|(?:suppose|assume) now)\b"
)
_CONTRADICTION = re.compile(r"(?<!by )(?<!for )(?<!for a )(?<!of )\b(?:contradict\w+|absurd)\b")
_OTHERWISE = re.compile(r"\b(?:else|otherwise)\b")
_ANY_SUCH = re.compile(
    r"\W*(?:\w+,? )?for (?!(?:an? )?(?:the|this|that|these|those|such|our|each|every|fixed|given) )"
    r"(?:[a-z-]+ ){1,5}(⟦\d+⟧(?:(?:,|,? and) ⟦\d+⟧)*)"
)
_IS_CONCAVE = re.compile(rf"{SLOT} is (?:concave|not convex)")
_HAS_A_LAW = re.compile(
    rf"{SLOT} (?:is|has|follows) (?:now |instead )?(?:an? )?(?:\w+ )?"
    r"(?:bernoulli|binomial|geometric|poisson|normal|gaussian|exponential|uniform|gamma|beta)"
)
_RETRACTS = re.compile(
    r"\W*(?:(?:but|however|unfortunately|of course)\W+)?(?:this|that|it) is (?:\w+ )?"
    r"(?:wrong|false|incorrect|a mistake|not (?:true|correct|the case|valid))\b"
)


class Turn(Enum):
    """How a sentence breaks with what was supposed before it."""

    #: "Now suppose": the last supposition ends, if there is one.
    FURTHER = auto()
    #: "Otherwise": failing a supposition, all that the passage has granted ends.
    OPPOSITE = auto()
    #: "In general": all that the passage has granted ends.
    GENERAL = auto()


def turn_of(sentence: Sentence) -> Turn | None:
    """Return how a sentence starts another case, if it does."""
    if _GENERAL_CASE.search(sentence.text):
        return Turn.GENERAL
    if _ANOTHER_CASE.search(sentence.text):
        return Turn.OPPOSITE
    return Turn.FURTHER if _FURTHER_CASE.search(sentence.text) and not adds(sentence) else None


def adds(sentence: Sentence) -> bool:
    """Return whether a sentence adds to the last supposition."""
    return _ADDS.search(sentence.text) is not None


def supposes(sentence: Sentence) -> bool:
    """Return whether a sentence starts a case, which a later one may end."""
    return _SUPPOSES.search(sentence.text) is not None


def reaches_a_contradiction(sentence: Sentence) -> bool:
    """Return whether a sentence refutes the last supposition, and does not start a new one."""
    return not supposes(sentence) and _CONTRADICTION.search(sentence.text) is not None


def retracts(sentence: Sentence) -> bool:
    """Return whether a sentence says that the one before it is wrong."""
    return _RETRACTS.match(sentence.text) is not None


def has_a_condition(sentence: Sentence) -> bool:
    """Return whether what a sentence derives hangs on a condition, which may be in words."""
    return _CONDITION.search(sentence.text) is not None


def is_about_equality(words: str) -> bool:
    """Return whether some words turn to the case in which a bound is attained."""
    return _EQUALITY_CASE.search(words) is not None


def is_about_a_point(sentence: Sentence) -> bool:
    """Return whether a sentence speaks of some values of its letters, and not of all."""
    return _PARTICULAR.search(sentence.text) is not None


def is_about_an_event(sentence: Sentence) -> bool:
    """Return whether a sentence's bounds hold only for some outcomes."""
    return _CHANCE_EVENT.search(sentence.text) is not None


def holds_point_by_point(sentence: Sentence) -> bool:
    """Return whether a sentence is about an event, and does not say that it covers all points."""
    event = _CHANCE_EVENT.search(sentence.text)
    return event is not None and not _UNIFORM.search(sentence.text, event.end())


def qualifies_a_law(sentence: Sentence, at: int) -> bool:
    """Return whether the words beside a law make it other than its name and parameters say."""
    return _OTHER_LAW.search(sentence.before(at)[-60:] + sentence.after(at)[:50]) is not None


def is_an_alternative(sentence: Sentence, at: int) -> bool:
    """Return whether a formula is one of "a or b". Two displays so joined say the same."""
    joined = [k for k in (at, at + 1) if 0 < k < len(sentence.formulas)]
    return any(
        _OR.fullmatch(sentence.words[k])
        and all(x.relates for x in sentence.formulas[k - 1 : k + 1])
        for k in joined
        if not sentence.formulas[k].maths.display
    )


def turns_before(sentence: Sentence, at: int) -> bool:
    """Return whether an "otherwise" within a sentence ends the case that the sentence began."""
    return at > 0 and _OTHERWISE.search(sentence.words[at]) is not None


def generalised(sentence: Sentence) -> list[int]:
    """Return the formulas that are described anew, as in "for any two events A and B"."""
    found = _ANY_SUCH.match(sentence.text)
    slots = [*re.findall(SLOT, found[1] if found else ""), *_IS_CONCAVE.findall(sentence.text)]
    return list(map(int, slots))


def given_a_law(sentence: Sentence) -> list[int]:
    """Return the formulas that words such as "is geometric" follow."""
    return [int(slot) for slot in _HAS_A_LAW.findall(sentence.text)]
