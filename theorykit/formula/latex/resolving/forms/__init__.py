"""The forms that a term may take. Each is a function that reads it if it is next."""

from theorykit.formula.latex.resolving.forms import binders, elementary, probability, vectors
from theorykit.formula.latex.resolving.forms.functions import function
from theorykit.formula.latex.resolving.forms.indicators import indicator
from theorykit.formula.latex.resolving.forms.names import named

#: Where two forms could start with one item, the earlier is meant.
FORMS = (
    indicator,
    elementary.numeral,
    probability.moment,
    vectors.inner_product,
    named,
    binders.derivative,
    elementary.command,
    binders.big_operator,
    function,
    vectors.norm,
    elementary.bars,
    elementary.bracketed,
    binders.integral,
    binders.limit,
    probability.average,
    elementary.cases,
)
