"""What each LaTeX command means to the lexer. One that is not listed stays an unknown symbol."""

from __future__ import annotations

from collections.abc import Mapping

from theorykit.formula.latex.names import VARIANTS
from theorykit.formula.names import FUNCTIONS, GREEK, GREEK_NAMES, TYPED, words


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _all_mean(meaning: str, names: str, characters: str = "") -> dict[str, str]:
    return dict.fromkeys([*_commands(names), *characters], meaning)


#: The standard spelling of each symbol that has several.
SYMBOLS: Mapping[str, str] = {
    **TYPED,
    **_all_mean("<=", "le leq leqslant leqq"),
    **_all_mean(">=", "ge geq geqslant geqq"),
    **_all_mean("<", "lt"),
    **_all_mean(">", "gt"),
    **_all_mean("!=", "ne neq"),
    **_all_mean("in", "in"),
    **_all_mean(":=", "coloneqq coloneq triangleq doteq defeq eqdef", "≔≜"),
    **_all_mean("≈", "approx simeq approxeq thickapprox", "≃"),
    **_all_mean("⟹", "implies Rightarrow Longrightarrow", "⇒"),
    **_all_mean("⟸", "impliedby Leftarrow Longleftarrow", "⇐"),
    **_all_mean("⟺", "iff Leftrightarrow Longleftrightarrow", "⇔"),
    **_all_mean(r"\to", "rightarrow longrightarrow", "→"),
    **_all_mean("*", "cdot times ast cdotp centerdot *"),
    **_all_mean("/", "div slash"),
    **_all_mean("|", "vert mid"),
    **_all_mean(r"\|", "Vert lVert rVert parallel", "‖"),
    **_all_mean(r"\dots", "ldots cdots dotsc dotsb dotsm vdots ddots hdots", "…⋯⋮⋱"),
    **_all_mean(r"\quad", "qquad hfill"),
    **_all_mean("\\\\", "cr newline"),
    **_all_mean(r"\frac", "dfrac tfrac cfrac nicefrac sfrac"),
    **_all_mean(r"\binom", "dbinom tbinom"),
    **_all_mean(r"\forall", "", "∀"),
    **_all_mean(r"\sum", "", "∑"),
    **_all_mean(":", "colon"),
    **_all_mean(r"\exists", "", "∃"),
    **_all_mean(r"\prod", "", "∏"),
    **_all_mean(r"\int", "", "∫"),
    **_all_mean(r"\partial", "", "∂"),
    **_all_mean(r"\cap", "", "∩"),
    **_all_mean(r"\cup", "", "∪"),
    **_all_mean(r"\land", "wedge &", "∧"),
    **_all_mean(r"\lor", "vee", "∨"),
    **_all_mean(r"\neg", "lnot", "¬"),
    **_all_mean(r"\sim", "thicksim", "∼"),
    **_all_mean(r"\notin", "", "∉"),
    **_all_mean(r"\perp", "bot indep Perp", "⊥⫫"),
    **_all_mean(r"\setminus", "backslash smallsetminus"),
    **_all_mean(r"\top", "intercal", "⊤"),
    **_all_mean(r"\nabla", "triangledown bigtriangledown", "∇"),
    **_all_mean(r"\star", "bigstar", "⋆"),
    **_all_mean(r"\propto", "varpropto", "∝"),
    **_all_mean(r"\odot", "", "⊙"),
    **_all_mean(r"\otimes", "", "⊗"),
    **_all_mean(r"\tr", "Tr trace Trace"),
    **_all_mean(r"\succeq", "succcurlyeq", "⪰"),
    **_all_mean(r"\preceq", "preccurlyeq", "⪯"),
    **_all_mean(r"\langle", "", "⟨"),
    **_all_mean(r"\rangle", "", "⟩"),
    **_all_mean("[", "llbracket", "⟦"),
    **_all_mean("]", "rrbracket", "⟧"),
    **_all_mean("=:", "eqqcolon eqcolon"),
    **{f"\\{letter}": rf"\mathbb{{{letter}}}" for letter in "ENRZ"},
    **{mark: rf"\mathbb{{{name}}}" for mark, name in zip("𝔼ℙℕℝℤ𝟙", "EPNRZ1", strict=True)},
    r"\lfloor": "⌊",
    r"\rfloor": "⌋",
    r"\lceil": "⌈",
    r"\rceil": "⌉",
    r"\lbrack": "[",
    r"\rbrack": "]",
    r"\lparen": "(",
    r"\rparen": ")",
    r"\lbrace": r"\{",
    r"\rbrace": r"\}",
    r"\%": "%",
    r"\prime": "'",
}
#: Signs that are typed as several characters, longest first.
DIGRAPHS: Mapping[str, str] = {
    "<=>": "⟺",
    "==>": "⟹",
    "...": r"\dots",
    "..": r"\dots",
    "<=": "<=",
    ">=": ">=",
    "==": "=",
    ":=": ":=",
    "=:": "=:",
    "=>": "⟹",
    "->": r"\to",
    "<<": r"\ll",
    ">>": r"\gg",
    "+=": r"\gets",
    "-=": r"\gets",
}
NAMES: Mapping[str, str] = {
    **GREEK,
    **{f"\\{name}": name for name in GREEK_NAMES},
    **{f"\\var{name}": name for name in ("epsilon", "theta", "phi", "rho")},
    **dict.fromkeys([r"\ell", "ℓ"], "ell"),
    r"\hbar": "h_bar",
    **dict.fromkeys([r"\infty", r"\infin", "∞"], "oo"),
}
VARIANT_LETTERS = frozenset([*VARIANTS.values(), "ϵ", "ϑ", "ϱ"])
FUNCTION_COMMANDS = frozenset(f"\\{name}" for name in FUNCTIONS) - _commands("sqrt abs floor ceil")

#: Signs of relation that have no counterpart in the tree.
OTHER_RELATIONS = frozenset(["≈", ":=", "=:", "≡", "∼", "≪", "≫"]) | _commands(
    "equiv sim propto ll gg lesssim gtrsim lessapprox gtrapprox asymp cong prec succ preceq succeq "
    "to gets leftarrow mapsto subset subseteq supset supseteq notin ni not nleq ngeq nless ngtr "
    "leftrightarrow longleftrightarrow perp xrightarrow subsetneq uparrow downarrow rightsquigarrow"
)
ARROWS = frozenset("⟹⟸⟺")

IGNORED = frozenset("\u200b\u2061\u2062") | _commands(
    "displaystyle textstyle scriptstyle limits nolimits nonumber notag ! / allowbreak displaybreak "
    "mathstrut strut small large Large LARGE huge Huge normalsize footnotesize qedhere qed relax "
    "checkmark blacksquare hline negthinspace negmedspace negthickspace qty $"
)
SPACES = frozenset(["~", "\\ ", "\\\n", "\\\t"]) | _commands(
    ", ; : > space thinspace enspace enskip"
)
#: Commands that are dropped together with one argument.
DROPPED = _commands(
    "textcircled label tag ref eqref cref Cref autoref cite color phantom "
    "vphantom hphantom vspace eqno leqno"
)
#: Commands that only dress their one argument.
TRANSPARENT = _commands("boxed mathop mathrel mathbin mathord smash ensuremath lefteqn mathclap")
STRUCK = _commands("cancel bcancel xcancel")
SIZES = _commands("left right middle") | _commands(
    " ".join(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm"))
)
TEXT_FONTS = _commands("text textrm textit textbf textsf texttt textsc textnormal textup mbox hbox")
WORD_FONTS = _commands("mathrm mathit mathsf mathtt mathnormal operatorname")
SCRIPT_FONTS = _commands("mathcal mathscr mathfrak")
BOLD_FONTS = _commands(
    "mathbf boldsymbol bm pmb vec Vec overrightarrow bold symbf symbfit mathbfit"
)
BLACKBOARD_FONTS = _commands("mathbb mathbbm mathds Bbb")
#: The old way to choose a font, `{\rm TP}`, with the command that does the same.
FONT_SWITCHES: Mapping[str, str] = {
    **_all_mean(r"\mathrm", "rm it sf tt"),
    r"\cal": r"\mathcal",
    r"\bf": r"\mathbf",
}

#: Environments that only lay out rows, with how many arguments they take.
ROW_ENVIRONMENTS: Mapping[str, int] = {
    **dict.fromkeys(words("equation align aligned split gather gathered eqnarray multline"), 0),
    **dict.fromkeys(words("flalign displaymath math dmath subequations"), 0),
    **dict.fromkeys(words("alignat alignedat array IEEEeqnarray"), 1),
}
#: Environments whose rows and cells mean something.
CASE_ENVIRONMENTS = words("cases dcases")
MATRIX_ENVIRONMENTS = words("matrix bmatrix pmatrix Bmatrix smallmatrix bsmallmatrix psmallmatrix")
#: What `\\` and `&` become in those, and in a `\substack`.
NEXT_CASE, NEXT_CELL = r"\atop", r"\cell"
#: Commands of common packages that put marks around their one argument.
FENCES: Mapping[str, tuple[str, str]] = {
    r"\abs": (r"\lvert", r"\rvert"),
    r"\norm": (r"\|", r"\|"),
}
