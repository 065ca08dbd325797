"""The words that give a sentence its structure. A word that is in no table is not read."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple


class Cue(Enum):
    """What a word, or a short run of words, does in its sentence."""

    # These open a main phrase.
    LET = auto()
    SUPPOSE = auto()
    DEFINE = auto()
    NEED = auto()
    GOAL = auto()
    ENOUGH = auto()
    HENCE = auto()
    ASSERT = auto()
    # These open a phrase that a comma ends.
    IF = auto()
    EVENT = auto()
    FOR = auto()
    GIVEN = auto()
    WHERE = auto()
    ASSUMING = auto()
    CHOOSING = auto()
    SINCE = auto()
    PURPOSE = auto()
    NOT = auto()
    # These bear on the whole sentence.
    MISTAKE = auto()
    RIVAL = auto()
    EXERCISE = auto()
    OTHERWISE = auto()
    CONTRADICTION = auto()
    TURN = auto()
    CHANGE = auto()
    ANEW = auto()
    ALSO = auto()
    EQUALITY = auto()
    BASE = auto()
    # Grammar.
    ALL = auto()
    SOME = auto()
    IS = auto()
    HAS = auto()
    THE = auto()
    A = auto()
    AND = auto()
    OR = auto()
    THAT = auto()
    OF = auto()
    BY = auto()
    PREPOSITION = auto()
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    QUOTE = auto()
    MOVE = auto()
    PLAIN = auto()
    # These are not in the table.
    FORMULA = auto()
    REFERENCE = auto()
    WORD = auto()
    UNKNOWN = auto()


class Row(NamedTuple):
    """A cue's spellings, with `|` between them. One that ends in `_` needs a formula after it."""

    cue: Cue
    spellings: str
    example: str


CUES = (
    Row(
        Cue.LET,
        "let|let there be|consider|fix|throughout|from now on|设|sei|seien|soit|soient|sea|sean"
        "|пусть",
        "Let $x > 0$.",
    ),
    Row(
        Cue.SUPPOSE,
        "suppose|assume|assumes|is assumed|are given|假设|假定|angenommen|supposons|supongamos",
        "Suppose that $x > 0$.",
    ),
    Row(
        Cue.DEFINE,
        "define|defines|is defined as|is defined by|are defined as|are defined by"
        "|is defined to be|put _|set _|take _|write _|choose|chooses|pick|picks|denote by"
        "|abbreviate|令|记|定义|definiere|posons|definimos",
        "Put $u = 2t$.",
    ),
    Row(
        Cue.NEED,
        "want|wants|wish|would like|need|needs|require|requires|requiring|must|solve _|solves _"
        "|seek|subject to|constraint|constraints|hypothesis is|hypothesis that",
        "We need $n > 1/t$.",
    ),
    Row(
        Cue.GOAL,
        "want to show|want to prove|wish to show|wish to prove|need to show|need to prove"
        "|must show|remains to show|remains to prove|will show|will prove|shall show|shall prove"
        "|we show|we prove|now show|now prove|we claim|claim|goal",
        "We claim that $f(x) < x$.",
    ),
    Row(Cue.ENOUGH, "enough|suffices|suffice|is sufficient", "It is enough that $n > 1/t$."),
    Row(
        Cue.HENCE,
        "then|hence|so|thus|therefore|consequently|whence|accordingly|as a result|, so that"
        "|in this case|in that case|in which case|则|那么|因此|所以|于是|故|从而|dann|daher|somit"
        "|donc|alors|entonces|por tanto|тогда",
        "Hence $x + x = 2x$.",
    ),
    Row(
        Cue.ASSERT,
        "we have|we also have|we then have|we now have|one has|get|gets|obtain|obtains|find that"
        "|we find|see that|we see|know that|give|gives|giving|yield|yields|yielding|it follows"
        "|follows that|imply|implies|becomes|become|says|states|shows|conclude|arrive at|leads to"
        "|note|notice|recall|observe that|holds|obeys|equals|is equal to|is given by|are given by"
        "|can write|can be written|can be rewritten|can be expressed|simplifies to|reduces to"
        "|have found|have shown|have seen|showed|that is ,|i.e.|which means|this means|有|可得"
        "|得到|可知|即|gilt|on a|on obtient|tenemos",
        "We have $x + x = 2x$.",
    ),
    Row(
        Cue.IF,
        "if|when|whenever|once|provided|as long as|in the case|in case|case _|until|若|如果|当"
        "|falls|wenn|si|если",
        "If $x > 0$, then $|x| = x$.",
    ),
    Row(
        Cue.EVENT,
        "with probability|with high probability|w.p.|w.h.p.|with confidence|event that|event _"
        "|probability that|chance that|except on",
        "With probability $1/2$, we have $X < 1$.",
    ),
    Row(Cue.FOR, "for|at|对于|für|pour|para|для", "For $x > 0$, we have $|x| = x$."),
    Row(Cue.GIVEN, "given", "Given $x > 0$, we have $|x| = x$."),
    Row(
        Cue.WHERE,
        "where|here|with|in which|satisfying|其中|此处|这里|wobei|où|donde|где",
        "We have $|x| = x$, where $x > 0$.",
    ),
    Row(Cue.ASSUMING, "assuming|supposing", "Assuming $x > 0$, we get $|x| = x$."),
    Row(
        Cue.CHOOSING,
        "letting|setting _|putting _|choosing|picking|taking _|writing _|substituting _|defining"
        "|denoting|if we let|if we set _|if we put _|if we take _|if we choose|if we define",
        "Choosing $t = 2s$, we get $t - s = s$.",
    ),
    Row(
        Cue.SINCE,
        "since|because|as _|using|use|uses|used|fact that|由于|因为|根据",
        "Since $x > 1$, we get $x^2 > x$.",
    ),
    Row(
        Cue.PURPOSE,
        "to show|to prove|to verify|to check|to get|to ensure|to guarantee|to see|to find",
        "To get $x < 1$, we have $t < 2$.",
    ),
    Row(
        Cue.NOT,
        "not|cannot|never|neither|nor|without|unless|except|all but|whether",
        "We do not have $x > 0$.",
    ),
    Row(
        Cue.MISTAKE,
        "mistake is|mistake to|is a mistake|common mistake|classic mistake|typical mistake"
        "|frequent mistake|misconception|common error|typical error|mistakenly|is incorrect"
        "|wrongly conclude|wrongly concludes|incorrectly conclude|erroneous|erroneously|tempting"
        "|tempted|fallacy|naively|counterexample|is wrong|be wrong|are wrong|is false|be false"
        "|not true|not hold|not valid|not the case|not correct|not satisfied|not met|may fail"
        "|can fail|might fail|fails|is impossible|be impossible"
        "|no solution|no solutions|believe|student writes"
        "|student claims|students write|students often|might think|might guess|might hope",
        "It is tempting to write $(a + b)^2 = a^2 + b^2$.",
    ),
    Row(
        Cue.RIVAL,
        "some authors|other authors|many authors|some books|other books|some texts|other texts"
        "|some textbooks|some sources|other sources|some people|others use|others write"
        "|others define|another convention|other conventions|alternative definition"
        "|sometimes defined|biased version|unbiased version|a variant",
        "Some authors put $v = (n + 1)s$.",
    ),
    Row(
        Cue.EXERCISE,
        "find the error|find the mistake|find the flaw|spot the|what is wrong|what went wrong"
        "|where is the error|true or false|prove or disprove|which of the following"
        "|which of these|multiple choice|quiz|is it true|decide whether|wrong proof|false proof"
        "|flawed|bogus|pitfall|pitfalls|common mistakes|common errors",
        "True or false: $(a + b)^2 = a^2 + b^2$.",
    ),
    Row(
        Cue.OTHERWISE,
        "otherwise|else|elsewhere|if not|conversely|suppose not|assume not|for the converse"
        "|remaining case|other case|opposite case|other direction|reverse direction"
        "|inductive step|induction step|否则",
        "Otherwise, $|x| = -x$.",
    ),
    Row(Cue.CONTRADICTION, "contradiction|contradicts|contradicting|absurd", "This is absurd."),
    Row(Cue.TURN, "now|next|but|however|on the other hand", "Now we have $x + x = 2x$."),
    Row(
        Cue.CHANGE,
        "in contrast|no longer|general|drop|relax|remove|assumption|assumptions|another"
        "|new|different|other|always|regardless|later|afterwards|shifted|rescaled|perturbed"
        "|truncated|transformed|modified|clipped|corrupted|censored|differently|unlike",
        "We drop that assumption.",
    ),
    Row(
        Cue.ANEW,
        "in general|for general|for a general|general case|instead|now consider|next consider"
        "|consider now|replacing it|replace it|this time|this week",
        "In general, $x < y$.",
    ),
    Row(
        Cue.ALSO,
        "also|further|furthermore|in addition|additionally|moreover",
        "Suppose also that $x > 0$.",
    ),
    Row(
        Cue.EQUALITY,
        "equality|only if|only when|iff|if and only if|attained|achieved|当且仅当",
        "Equality holds at $x = 0$.",
    ),
    Row(
        Cue.BASE,
        "base 2|base two|base 10|base ten|base _|binary logarithm|natural logarithm"
        "|natural logarithms|natural log|nats|bits|比特",
        "Logarithms are to base 2.",
    ),
    Row(
        Cue.ALL,
        "all|every|each|any|arbitrary|任意|所有|alle|tout|todo",
        "For every $x > 0$, we have $|x| = x$.",
    ),
    Row(
        Cue.SOME,
        "some|there exists|there exist|there is|there are|at least one|存在",
        "We have $f(x) = 0$ for some $x$.",
    ),
    Row(
        Cue.IS,
        "is|are|be|being|denote|denotes|stands for|stand for|represents|represent|follows|follow"
        "|following a|take|takes|lie|lies|为|是|表示",
        "Here $x$ is positive.",
    ),
    Row(Cue.HAS, "has|have|having", "Here $X$ has mean $m$."),
    Row(Cue.THE, "the|its|their|our|this|these|those", "Here $I$ is the identity matrix."),
    Row(Cue.A, "a|an|two|three|both", "Let $n$ be an integer."),
    Row(Cue.AND, "and|as well as|while|且|并且|和|und|et", "Let $x > 0$ and $y > 0$."),
    Row(Cue.OR, "or|或", "Let $x > 0$ or $y > 0$."),
    Row(
        Cue.THAT,
        "that|which|whose|such that|so that|for which|satisfy|satisfies|满足|使得|dass|que",
        "Let $x$ be such that $x > 0$.",
    ),
    Row(Cue.OF, "of", "Let $m$ be the mean of the data."),
    Row(Cue.BY, "by|from|due to|according to|thanks to|由", "By Jensen's inequality, $x < y$."),
    Row(
        Cue.PREPOSITION,
        "away from"
        "|in|on|over|to|into|under|within|outside|inside|near|around|between|after|before|during"
        "|among|across|through|via|per|than|as|up to|with respect to|w.r.t.|at least|at most",
        "On new data, $x < y$.",
    ),
    Row(Cue.COMMA, ",|:|，|：|、|—", "Thus, $x + x = 2x$."),
    Row(Cue.OPEN, "(|（", "We have $|x| = x$ (since $x > 0$)."),
    Row(Cue.CLOSE, ")|）", "We have $|x| = x$ (since $x > 0$)."),
    Row(Cue.QUOTE, "\"|“|”|``|''", 'The book says "let $x > 0$".'),
    Row(
        Cue.MOVE,
        "expanding|simplifying|rearranging|rewriting|collecting|factoring|factorising|multiplying"
        "|multiplying by|dividing|dividing by|adding|subtracting|cancelling|canceling|squaring"
        "|differentiating|integrating|summing|averaging|computing|evaluating|comparing"
        "|comparing with|unrolling|iterating|telescoping|undoing|inverting|transposing|solving"
        "|solving for|completing|taking|putting|grouping|splitting|exchanging|pulling|expand"
        "|simplify|rearrange|rewrite|compute|calculate|differentiate|展开|整理",
        "Expanding the square, we get $(a + 1)^2 = a^2 + 2a + 1$.",
    ),
    Row(
        Cue.PLAIN,
        "specifically|precisely|concretely|mathematically|lastly|firstly|secondly|importantly"
        "|notably|interestingly|analogously|correspondingly|symbolically|actually|naturally"
        "|we|us|one|you|it|we can|will|do|does|again|indeed|finally|first|clearly|obviously|simply"
        "|just|still|similarly|likewise|equivalently|formally|explicitly|directly|immediately"
        "|together|altogether|overall|in particular|in other words|in fact|in total|in turn"
        "|namely|as follows|as before|as above|as usual|as required|as desired|as claimed"
        "|the following|above|below|for simplicity|for brevity|for short|for convenience"
        "|without loss of generality|w.l.o.g.|wlog|of course|with this|like this|both sides"
        "|with probability one|with probability 1|almost surely|eq|eqs|equation|equations|式"
        "|proof|theorem|lemma|linearity|linearity of expectation|algebra|inequality|rule|jensen's"
        "|jensen|markov's|chebyshev's|hoeffding's|hölder's|holder's|young's|bayes|bayes's"
        "|cauchy schwarz|triangle inequality|union bound|chain rule|product rule|quotient rule"
        "|naive bayes|is false positive|are false positives|are false negatives|by contradiction"
        "|for a contradiction|for contradiction|substituting|plugging|plugging in|inserting"
        "|applying|combining|我们|代入",
        "Indeed, by linearity, we have $E[2X] = 2E[X]$.",
    ),
)
