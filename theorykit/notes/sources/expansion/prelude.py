"""What LaTeX and its common packages define, as far as it bears on what a document says."""

from __future__ import annotations

#: What an argument of `\NewDocumentCommand` holds if it is left out, or is or is not a star.
NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"

#: Stands on each side of the argument of `\ensuremath`, inside a formula.
SHIFT = r"\@shift"

#: Definitions that hold unless a document replaces them.
PRELUDE = r"""
\def\empty{} \def\@empty{} \def\space{ } \def\protect{} \def\long{} \def\protected{}
\def\@gobble#1{} \def\@gobbletwo#1#2{} \def\@firstofone#1{#1}
\def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2}
\def\@namedef#1{\expandafter\def\csname#1\endcsname} \def\@nameuse#1{\csname#1\endcsname}
\let\csdef\@namedef \let\csuse\@nameuse \def\csgdef#1{\expandafter\gdef\csname#1\endcsname}
\def\AtBeginDocument#1{#1} \let\AtBeginEnvironment\@gobbletwo \let\AtEndEnvironment\@gobbletwo
\def\DeclareOption#1#2{\@namedef{ds@#1}{#2}}
\let\texorpdfstring\@firstoftwo \def\mathchoice#1#2#3#4{#1}
\def\ensuremath{\ifmmode\expandafter\@ensured\else\expandafter\@inmaths\fi}
\def\@inmaths#1{$\relax#1$} \def\@ensured#1{\@shift#1\@shift} \def\tikzstyle#1=#2[#3]{}
\def\qopname#1#2#3{\operatorname{#3}} \def\arrowvert{|} \def\Arrowvert{\Vert}

% ifthen and etoolbox
\def\setboolean#1#2{\expandafter\let\csname if#1\expandafter\endcsname\csname if#2\endcsname}
\def\newboolean#1{\expandafter\newif\csname if#1\endcsname}
\let\newbool\newboolean \let\setbool\setboolean
\def\booltrue#1{\setbool{#1}{true}} \def\boolfalse#1{\setbool{#1}{false}}
\def\settoggle#1{\setbool{#1@toggle}} \def\newtoggle#1{\togglefalse{#1}}
\def\toggletrue#1{\settoggle{#1}{true}} \def\togglefalse#1{\settoggle{#1}{false}}

% Environments that are not read
\def\excludecomment#1{\newenvironment{#1}{\begin{comment}}{\end{comment}}}
\def\includecomment#1{\newenvironment{#1}{}{}}
\let\excludeversion\excludecomment \let\includeversion\includecomment
\def\DefineVerbatimEnvironment#1#2#3{\excludecomment{#1}}
\NewDocumentCommand\lstnewenvironment{m o o m m}{\excludecomment{#1}}
\NewDocumentCommand\newtcblisting{o m o o m}{\excludecomment{#2}}

% Boxes and alignment, which change how a formula looks and not what it says
\NewDocumentCommand\resizebox{s m m m}{\mbox{#4}}
\NewDocumentCommand\scalebox{m o m}{\mbox{#3}}
\NewDocumentCommand\raisebox{m o o m}{\mbox{#4}}
\NewDocumentCommand\makebox{o o m}{\mbox{#3}} \let\framebox\makebox
\NewDocumentCommand\colorbox{o m m}{\mbox{#3}}
\NewDocumentCommand\fcolorbox{o m m m}{\mbox{#4}}
\def\adjustbox#1#2{\mbox{#2}} \def\fbox#1{\mbox{#1}}
\let\Aboxed\@firstofone \let\lefteqn\@firstofone
\let\shoveleft\@firstofone \let\shoveright\@firstofone
\NewDocumentCommand\tcbhighmath{o m}{#2} \let\tcboxmath\tcbhighmath
\NewDocumentCommand\MoveEqLeft{o}{} \NewDocumentCommand\displaybreak{o}{}
\NewDocumentCommand\IEEEnonumber{s}{\nonumber} \NewDocumentCommand\IEEEyesnumber{s}{}
\let\IEEEyessubnumber\IEEEyesnumber \let\IEEEnosubnumber\IEEEyesnumber
\def\IEEEeqnarraynumspace{} \def\IEEEeqnarraymulticol#1#2#3{#3}
\newenvironment{empheq}[2][]{\empheqopen#2=\relax}{\end{\empheqname}}
\def\empheqopen#1=#2\relax{\def\empheqname{#1}\begin{#1}\ifblank{#2}{}{{1}}}
\newenvironment{numcases}[1]{\begin{equation}#1\begin{cases}}{\end{cases}\end{equation}}

% Slides, as they are when all has been uncovered
\NewDocumentCommand\alert{d<> m}{#2} \let\uncover\alert \let\visible\alert
\NewDocumentCommand\onslide{t+ s d<>}{} \NewDocumentCommand\pause{o}{}

% Text that is struck out is quoted, and not asserted
\def\sout#1{\enquote{#1}} \let\xout\sout
\NewDocumentCommand\deleted{o m}{} \NewDocumentCommand\replaced{o m m}{#2}

% Changes to a macro that are not followed
\def\pgfmathsetmacro#1#2{\def#1{\unreadablemacro}} \let\pgfmathtruncatemacro\pgfmathsetmacro
\def\appto#1#2{\ifdef{#1}{\def#1{\unreadablemacro}}{}} \let\preto\appto \let\gappto\appto
"""
#: What loading a package does. Both of these have a `\qty`, and that of physics prevails.
PACKAGES = {"siunitx": r"\providecommand\qty{\SI}", "physics": r"\let\qty\relax\let\qty\qty"}

MATHS_ENVIRONMENTS = (
    *("equation", "align", "aligned", "alignat", "xalignat", "flalign", "split", "gather"),
    *("gathered", "eqnarray", "multline", "displaymath", "math", "dmath", "IEEEeqnarray"),
)
VERBATIM_ENVIRONMENTS = (
    *("verbatim", "verbatim*", "Verbatim", "Verbatim*", "BVerbatim", "lstlisting", "minted"),
    *("comment", "alltt", "filecontents", "filecontents*"),
)


def _commands(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


#: What keeps its meaning here, however a document or its class styles it.
FIXED = frozenset(
    [
        *_commands("begin end relax par label tag ref eqref input else fi"),
        *(
            rf"\{word}{{{name}{star}}}"
            for word in ("begin", "end")
            for name in (*MATHS_ENVIRONMENTS, "document", "itemize", "enumerate", "tabular")
            for star in ("", "*")
        ),
    ]
)
#: How many arguments LaTeX's own commands take in a formula.
ARGUMENTS = {
    **dict.fromkeys(_commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom"), 2),
    **dict.fromkeys(_commands("overset underset stackrel"), 2),
    **dict.fromkeys(
        _commands(
            """sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check mathbf
            boldsymbol bm pmb mathrm mathit mathsf mathcal mathbb operatorname boxed underbrace
            overbrace"""
        ),
        1,
    ),
}
#: The commands of LaTeX and amsmath that `\providecommand` leaves as they are.
STANDARD = frozenset(ARGUMENTS).union(
    _commands(
        """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu
        xi pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma
        Phi Psi Omega ell infty partial nabla arccos arcsin arctan arg cos cosh cot coth csc deg det
        dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr Re Im sec sin sinh sup tan
        tanh sum prod int le leq ge geq ne neq approx sim equiv propto in mid to iff implies cdot
        times div pm top perp cup cap setminus text left right P S H L O section subsection"""
    )
)
