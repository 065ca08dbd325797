"""The forms that a term may take. Each is a function that reads it if it is next."""

from collections.abc import Callable, Mapping, Sequence

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.forms import (
    binders,
    derivatives,
    elementary,
    matrices,
    norms,
    probability,
)
from theorykit.formula.latex.resolving.forms.capitals import capitals
from theorykit.formula.latex.resolving.forms.combinations import combination
from theorykit.formula.latex.resolving.forms.functions import function
from theorykit.formula.latex.resolving.forms.indicators import indicator
from theorykit.formula.latex.resolving.forms.names import named
from theorykit.formula.latex.syntax import Kind
from theorykit.terms import Expr

#: The forms that each kind of item may start. Where two could be next, the earlier is meant.
FORMS: Mapping[Kind, Sequence[Callable[[Reader], Expr | None]]] = {
    "number": (indicator, matrices.filled, elementary.numeral),
    "name": (
        indicator,
        probability.moment,
        derivatives.slashed,
        combination,
        capitals,
        named,
    ),
    "command": (derivatives.fraction, elementary.command),
    "function": (binders.big_operator, function),
    "group": (
        indicator,
        norms.inner_product,
        norms.norm,
        matrices.written_out,
        elementary.bracketed,
        probability.average,
        elementary.cases,
    ),
    "symbol": (
        indicator,
        probability.moment,
        binders.big_operator,
        function,
        norms.norm,
        elementary.bars,
        matrices.operator,
        matrices.filled,
        derivatives.gradient,
        derivatives.slashed,
        binders.integral,
        binders.limit,
        capitals,
        binders.place_of_extreme,
    ),
    "prose": (),
}
