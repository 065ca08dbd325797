"""Each fact holds in worlds that meet its conditions, and a tampered use of the law is rejected."""

import pytest

from tests.kernel.matrices.arrays import terms
from theorykit.errors import ProofError
from theorykit.kernel.matrices.facts import FACTS, cite, cited, property_of
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.matrices.symbols import OWN
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.verdict import Inference, MatrixProblem, check_proof
from theorykit.terms import OO, REALS, TRUE, Apply, Call, Var, bind, call, conjuncts, variables
from theorykit.worlds import Outcome, Trial

SHAPES = terms(
    "matrix(A, n, n), matrix(B, n, n), matrix(X, n, d), matrix(W, d, n), vector(u, n), "
    "vector(v, n), vector(x[i], n)"
)
#: For each fact, terms at which it is cited, and after a semicolon what meets its conditions.
USES = {
    "lemma": "norm(u) >= 1",
    "instance": "forall(f(z) = norm(z), z, space(n, 1)), u",
    "cancel left": "A, u, v; v = inv(A) @ A @ u",
    "cancel right": "A, u.T, v.T; v = u",
    "inverse": "A, n",
    "unit": "A, inv(A), n",
    "one-sided inverse": "A, inv(A), n",
    "product": "A, B",
    "Sylvester": "X, W, n, d",
    "identity": "n",
    "Gram": "X",
    "congruence": "A, X",
    "semidefinite multiple": "c, A",
    "definite multiple": "c, A",
    "semidefinite sum": "A, B",
    "definite sum": "A, B",
    "semidefinite total": "sum(x[i] @ x[i].T, i, 1, m)",
    "definite inverse": "A",
    "full rank": "A",
    "definite determinant": "A",
    "semidefinite determinant": "A",
    "semidefinite trace": "A",
    "semidefinite form": "A, X",
    "definite form": "A, u",
    "square": "X",
    "Cauchy-Schwarz": "u, v",
    "Cauchy-Schwarz squared": "A, B",
    "norm": "u, 3",
    "homogeneous": "c, u, 3",
    "triangle": "u, v, p",
    "Hölder": "u, v, 3, 3/2",
    "order of norms": "u, p, q",
    "spectral norm": "X",
    "operator bound": "W, A",
    "strongly convex": "f, 1/2, u, v",
    "chord": "f, 1/2, u, v, t",
    "smooth": "f, 3, u, v",
    "Lipschitz gradient": "f, 3, u, v",
    "Lipschitz": "f, 3, u, v",
    "bounded gradient": "f, 3, u",
    "extreme": "argmin(a[k], k, 1, n)",
    "triangle of a total": "sum(x[i], i, 1, m), 3",
    "rescaled objective": "argmin(a[k], k, 1, n), argmin(1 + 2*a[k], k, 1, n), 2",
    "logarithm of loss": "argmin(exp(a[k]), k, 1, n), argmin(3*a[k], k, 1, n), 3",
    "logarithm of gain": "argmin(-exp(a[k]), k, 1, n), argmin(-3*a[k], k, 1, n), 3",
    "stationary": "forall(0 <= norm(A @ (z - u))^2, z, space(n, 1)), u",
}


def as_written(statement):
    match statement:
        case Call(">", (Apply(name) as mark, _)) if name.startswith(OWN):
            return Call(property_of(mark), mark.args)
    return statement


def test_every_fact_has_a_use():
    assert USES.keys() == FACTS.keys()


@pytest.mark.parametrize("name", USES)
def test_a_fact_holds_in_worlds(name):
    own, _, more = USES[name].partition("; ")
    *needs, conclusion = cited(cite(name, *terms(own)))
    given = [*SHAPES, *terms(more), *(as_written(x) for x in needs if x != TRUE)]
    for part in conjuncts(conclusion):
        found = Trial(part, given).confirm(part)
        assert found.outcome == Outcome.HOLDS or found.why == "trivial", found


def proves(claim, given, *steps, where_defined=False):
    problem = MatrixProblem(*terms(claim), (*SHAPES, *terms(given)), where_defined)
    return check_proof(problem, (Inference(Reduce(steps)),))


def test_an_honest_use_is_accepted():
    assert proves("u = v", "A @ u = A @ v, invertible(A)", cite("cancel left", *terms("A, u, v")))


f, u, v, x, y = map(Var, "fuvxy")
LEAST, MOST = "argmin(f(z), z, space(n, 1))", "argmin(-f(z), z, space(n, 1))"
AT_NUMBERS = bind("forall", "x", REALS, cite("Lipschitz", f, *terms("1"), x, y))


@pytest.mark.parametrize(
    ("claim", "given", "step"),
    [
        ("A @ B = B @ A", "", cite("square", u)),
        ("u = v", "A @ u = A @ v", cite("cancel left", *terms("A, u, v"))),
        ("u = v", "", cite("lemma", *terms("u = v"))),
        ("0 <= inner(u, A @ u)", "symmetric(A)", cite("semidefinite form", *terms("A, u"))),
        ("inv(A) @ A = eye(n)", "", cite("inverse", *terms("A, n"))),
        ("X @ W = eye(n)", "W @ X = eye(d)", cite("one-sided inverse", *terms("W, X, d"))),
        ("u = u", "", cite("Hölder", u, v, OO, OO)),
        ("u = u", "", cite("triangle", *terms("u, v, 1/2"))),
        ("u = u", "smooth(g, 1), f = g", cite("smooth", *terms("f, 1, u, v"))),
        ("f(u) = f(u)", "lipschitz(f, 1)", AT_NUMBERS),
        ("u = u", "forall(a(k) > 0, k, R)", cite("instance", *terms("forall(a(k) > 0, k, R), u"))),
        ("u = u", "", cite("extreme", *terms("argmin(k, k, R)"))),
        ("u = u", "", cite("square", *terms("sum(1, k, 1, oo)"))),
        ("u = u", "", cite("square", Var(f"{OWN}1"))),
        (f"{LEAST} = {MOST}", "", cite("rescaled objective", *terms(f"{LEAST}, {MOST}, 1"))),
        ("u = u", "", cite("square", u, v)),
        ("u = u", "", cite("no such fact", u)),
    ],
)
def test_a_tampered_use_is_rejected(claim, given, step):
    with pytest.raises(ProofError):
        proves(claim, given, step)


def everywhere(step, domain, *names):
    for name in names:
        step = bind("forall", name, domain, step)
    return step


def left_by(claim, given, step):
    problem = MatrixProblem(*terms(claim), (*SHAPES, *terms(given)))
    return Reduce((step,)).premises(problem.goal)


def test_a_best_point_is_taken_to_exist_only_for_the_values_at_hand():
    best = "argmin(c*z^2, z, R)"
    step = cite("extreme", *terms(best))
    assert left_by(f"{best} = 7", "c > 0", step)
    with pytest.raises(ProofError, match="may not exist"):
        left_by(f"{best} = 7", "c > 0", everywhere(step, REALS, "c"))


def test_the_factor_between_two_objectives_is_the_same_at_every_point():
    both = "argmin(z, z, -2, -1), argmin(z^2, z, -2, -1)"
    _, same, _ = cited(cite("rescaled objective", *terms(f"{both}, x + y")))
    assert variables(same) == {"x", "y"}


def test_a_hypothesis_about_all_reals_says_nothing_where_it_is_undefined():
    given = "forall(invertible(A/t), t, R), forall(A/t @ (a(t)*u) = A/t @ v, t, R)"
    step = everywhere(cite("cancel left", *terms("A/t, a(t)*u, v")), REALS, "t")
    with pytest.raises(ProofError):
        proves("a(0)*u = v", given, step)


def test_the_laws_for_numbers_never_see_an_array():
    problem = MatrixProblem(call("=", *terms("A @ B, B @ A")), tuple(SHAPES))
    with pytest.raises(ProofError):
        check_proof(problem, (Inference(Normalise()),))
