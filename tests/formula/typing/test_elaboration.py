"""What each notation for matrices and derivatives comes to."""

import pytest

from theorykit.formula.names import is_opaque
from theorykit.formula.plain import to_plain
from theorykit.terms import TRUE
from theorykit.terms.shapes import Shapes

MEANINGS = r"""
x^\top A x ==> x.T @ A @ x
x^T y + x^\mathrm{T} y + x^\intercal y ==> x.T @ y + x.T @ y + x.T @ y
(X'X)^{-1} X'y ==> inv(X.T @ X) @ X.T @ y
(Ax)'(Ax) + x'x ==> (A @ x).T @ (A @ x) + x.T @ x
(1 - \eta)^T ==> (1 - eta)^T
\sum_{t=1}^T w^T x_t ==> sum(w.T @ x[t], t, 1, T)
A^{-T} b ==> inv(A).T @ b
XX^T + UDV^T ==> X @ X.T + U @ D @ V.T
\sum_i x^{(i)} x^{(i)T} ==> sum(x[i] @ x[i].T, i)
(B + \tau I)^{-1} ==> inv(B + tau*eye(dim))
\sigma^2 I_n + X X^\top ==> sigma^2*eye(n) + X @ X.T
\mathbf{A}^2 - \mathbb{I} ==> matrix_power(A_bold, 2) - eye(dim)
\mathbf{1}^\top \textbf{x} ==> ones(dim, 1).T @ x_bold
1_n^T y ==> ones(n, 1).T @ y
\operatorname{tr}(AB) + \mathrm{Tr}\, A B ==> trace(A @ B) + trace(A @ B)
\ln |\Sigma| + \mu^T \Sigma^{-1} \mu ==> ln(det(Sigma)) + mu.T @ inv(Sigma) @ mu
\det(\lambda I - A) ==> det(lambda*eye(dim) - A)
\begin{vmatrix} a & b \\ c & d \end{vmatrix} ==> det(vstack(hstack(a, b), hstack(c, d)))
\left[\begin{array}{cc} a & b \end{array}\right] ==> hstack(a, b)
\begin{pmatrix} n \\ k \end{pmatrix} ==> binomial(n, k)
(x_1, \dots, x_n)^\top ==> sum(x[i]*row(eye(n), i), i, 1, n).T
(a, b) (c, d)^T ==> hstack(a, b) @ hstack(c, d).T
\operatorname{diag}(p) - p p^\top ==> diag(p) - p @ p.T
\mathbf{u} \odot \mathbf{v} ==> hadamard(u_bold, v_bold)
\|x\|_1 + \|x\|_2 + \|x\|_\infty ==> pnorm(x, 1) + norm(x) + pnorm(x, oo)
\|A\|_F + \|A\|_2 + \|A x\|_2 ==> norm(A) + spectral_norm(A) + norm(A @ x)
\left|\left| w \right|\right| ==> norm(w)
\|x\|_A ==> sqrt(x.T @ A @ x)
\mathbf{w} \cdot \mathbf{x} + b ==> inner(w_bold, x_bold) + b
\sum_{i=1}^d w_i^2 - \|\mathbf{w}\|^2 ==> sum(entry(w_bold, i, 1)^2, i, 1, d) - norm(w_bold)^2
\sum_{i=0}^d w_i^2 - \|\mathbf{w}\|^2 ==> sum(w[i]^2, i, 0, d) - norm(w_bold)^2
\sum_{i=1}^n A_{ii} - \mathrm{tr}(A) ==> sum(entry(A, i, i), i, 1, n) - trace(A)
(A^T B)_{ij} ==> entry(A.T @ B, i, j)
\|x^{k+1} - x^k\| + \|x\| ==> norm(x_up[k + 1] - x_up[k]) + norm(x)
\theta^{t+1} - \gamma^t ==> theta[t + 1] - gamma^t
\lambda (A^T)^{-1} ==> lambda*inv(A.T)
\mathbf{E}_k \mathbf{D} ==> E_bold_k @ D_bold
E \hat y ==> E[y_hat]
E_{y|x}(y) ==> E[y | x]
P(\text{sick}, X = x) ==> Pr[sick and X = x]
x_1 + \sum_{i=2}^n x_i ==> x[1] + sum(x[i], i, 2, n)
\nabla_w \|Xw - y\|^2 ==> grad(norm(X @ w - y)^2, w)
\frac{\partial}{\partial \mathbf{w}} \mathbf{w}^T \mathbf{x} ==> grad(w_bold.T @ x_bold, w_bold)
\nabla f(x)^\top (y - x) ==> grad(f(x), x).T @ (y - x)
v^T \nabla^2 f(x) v ==> v.T @ grad(grad(f(x), x), x) @ v
\frac{\partial}{\partial w_j} w^T x ==> entry(grad(w.T @ x, w), j, 1)
\frac{d}{d w_j} \sum_k w_k ==> diff(sum(w[k] + 1[k = j]*(w_var - w[j]), k), w_var, w[j])
\frac{\partial}{\partial \sigma^2} \frac{a}{\sigma^2} ==> diff(a/u_var, u_var, sigma^2)
\frac{\partial^2}{\partial x \partial y} x^2 y ==> diff(diff(x^2*y, x), y)
\partial f(x) / \partial x ==> diff(f(x), x)
(x^2)' ==> diff(x^2, x)
L = (y - wx)^2 ;; \frac{\partial L}{\partial w} ==> diff((y - w*x)^2, w)
\frac{\partial L}{\partial w} ==> "\frac{\partial L}{\partial w}"(L, w)
\lim_{n \to \infty} (1 + x/n)^n ==> limit((1 + x/n)^n, n, oo)
\arg\min_{w \in \mathbb{R}^d} \|w\| ==> argmin(norm(w), w, space(d, 1))
\int_1^K u \, du - \left( u^2 \right)_1^K ==> integral(u, u, 1, K) - (K^2 - 1^2)
x + O(1/n) + \text{const.} ==> x + O(1/n) + const
\text{softmax}_c(a) - \text{softmax}(a)_c ==> softmax[c](a) - softmax[c](a)
\log \sigma(wx + b) ==> ln(sigma(w*x + b))
\phi - \varphi + \mathsf{x} - x ==> phi - phi_alt + x_rm - x
\epsilon + \mathrm{e}^x ==> epsilon + exp(x)
√(9) + √16 ==> sqrt(9) + sqrt(16)
(z_n - z_{n-1}) + \dots + (z_1 - z_0) ==> sum(z[i] - z[i - 1], i, 1, n)
\sum_{y_i = k} x_i ==> sum(x[i], i where y[i] = k)
"""


@pytest.mark.parametrize("row", MEANINGS.strip().splitlines())
def test_each_notation_has_its_meaning(typed, row):
    latex, meaning = row.split(" ==> ")
    found = typed(latex)
    assert (to_plain(found.claim), found.misfit, found.guesses) == (meaning, None, ())
    Shapes(found.declarations).of(found.claim)


def declared(found):
    return sorted(map(to_plain, found.declarations))


def test_dimensions_are_as_general_as_their_use_allows(typed):
    assert declared(typed("y^T X w")) == [
        "matrix(X, dim, dim_2)",
        "vector(w, dim_2)",
        "vector(y, dim)",
    ]


def test_declared_dimensions_spread(typed):
    found = typed(r"X \in \mathbb{R}^{n \times d} ;; \|Xw - y\|")
    assert declared(found) == ["matrix(X, n, d)", "vector(w, d)", "vector(y, n)"]


def test_the_members_of_a_set_are_declared(typed):
    assert declared(typed(r"\sum_{x \in S} x x^T")) == ["vector(member(S), dim)"]


def test_a_vector_that_is_only_an_argument_is_left_a_number(typed):
    assert declared(typed(r"\mathbf{x} \in \mathbb{R}^d ;; g(\mathbf{x})^2 \ge 0")) == []


def test_the_layout_of_a_jacobian_that_fits_is_taken(typed):
    found = typed(r"A \in \mathbb{R}^{m \times n} ;; \frac{\partial}{\partial x} A x = A^T")
    assert to_plain(found.claim) == "grad(A @ x, x).T = A.T"


def test_the_other_layout_is_an_alternative_where_both_fit(typed):
    found = typed(r"A \in \mathbb{R}^{n \times n} ;; \nabla_x (A x) = A^T")
    assert to_plain(found.claim) == "grad(A @ x, x) = A.T"
    assert to_plain(found.alternative.claim) == "grad(A @ x, x).T = A.T"


def test_a_number_of_the_claim_may_be_an_unstated_dimension(typed):
    other = typed(r"\mathrm{tr}(A^{-1} A) = d").alternative
    assert (declared(other), other.guesses) == (["matrix(A, d, d)"], ("$A$ has $d$ rows",))


def test_a_partial_derivative_may_hold_a_defined_name_fixed(typed):
    found = typed(r"b = 1 - w ;; \frac{\partial}{\partial w} (w + b)")
    assert to_plain(found.claim) == "diff(w + (1 - w), w)"
    assert to_plain(found.alternative.claim) == "diff(w + b, w)"
    assert found.alternative.guesses == ("the derivative holds the other names fixed",)


def test_a_derivative_in_a_term_that_dots_hide_is_opaque(typed):
    found = typed(r"\frac{\partial}{\partial x_1} (x_1 + f(x_1, \dots, x_n))")
    assert is_opaque(found.claim.name)


def test_vectors_are_compared_entry_by_entry(typed):
    found = typed(r"\mathbf{a} \le \mathbf{b}")
    assert to_plain(found.claim) == "forall(entry(a_bold, i, 1) <= entry(b_bold, i, 1), i, 1, dim)"


def test_a_misfit_names_its_parts(typed):
    misfit = typed(r"X \in \mathbb{R}^{n \times d} ;; y \in \mathbb{R}^n ;; X y = 0").misfit
    assert (to_plain(misfit.term), misfit.is_declared) == ("X*y", True)
    assert (
        misfit.message
        == r"$X$ is $n \times d$ and $y$ is $n \times 1$, but they cannot be multiplied"
    )


def test_a_lost_transpose_is_a_misfit_and_no_inner_product(typed):
    misfit = typed(r"\|\mathbf{x}\|^2 = \mathbf{x} \mathbf{x}").misfit
    assert (to_plain(misfit.term), misfit.is_declared) == ("x_bold*x_bold", False)


def test_a_dot_elsewhere_does_not_excuse_a_lost_transpose(typed):
    assert typed(r"z = 2 \cdot x + y \cdot 2 ;; x^T x + y^T y \ge x y").misfit is not None


def test_a_hypothesis_that_does_not_fit_is_dropped(typed):
    found = typed(r"\sqrt{x} < 1 ;; y = 2x ;; x^T y \ge 0")
    assert found.misfit is None
    assert (found.given[0], to_plain(found.given[1])) == (TRUE, "y = 2*x")


def test_a_definition_for_numbers_is_not_applied_to_vectors(typed):
    found = typed(r"g(t) = \frac{1}{t} ;; g(x) = x^T x")
    assert found.given == (TRUE,)


GUESSES = r"""
(A + B)(A - B) = A^2 - B^2 ==> $A$ is a number; $B$ is a number
R D R^{-1} = D ==> $D$ is a number; $R$ is a number
|\mathbf{w}| \ge 0 ==> the bars around a vector are its Euclidean norm
\mathbf{w}^2 \ge 0 ==> the square of a vector is that of its norm
\|\mathbf{A}\| \ge 0 ==> the norm of a matrix is that of its entries
\|\mathbf{x} - 1\| \ge 0 ==> a number beside a vector applies to each entry
\|x + y\| = \frac{1}{x + y} ==> $x$ is a number; $y$ is a number
\|x\| \|y\| \ge x y ==> $x$ is a row vector
\sum_{i=1}^k x_i^2 = \|x\|^2 ==> $x$ ends at the index $k$
\frac{A B}{\sqrt{A}} = B \sqrt{A} ==>
\mathbb{E}[X Y] = N T ==>
"""


@pytest.mark.parametrize("row", GUESSES.strip().splitlines())
def test_a_choice_that_a_proof_could_lean_on_is_a_guess(typed, row):
    latex, guesses = row.split(" ==>")
    assert "; ".join(typed(latex).guesses) == guesses.strip()


def test_a_variant_keeps_the_types(typed, untyped):
    found = typed(r"\|Xw\|^2 = w^T X^T X w")
    doubled, untransposed = untyped(r"\|Xw\|^2 = 2 w^T X^T X w", r"\|Xw\|^2 = w^T X X w")
    assert to_plain(found.variant(doubled)) == "norm(X @ w)^2 = 2*w.T @ X.T @ X @ w"
    assert found.variant(untransposed) is None
