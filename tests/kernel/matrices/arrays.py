"""Random terms about arrays, and their values in NumPy, both as written and in coordinates."""

import operator

import numpy as np

from theorykit import parse
from theorykit.formula.lists import split_list
from theorykit.kernel.matrices import symbols
from theorykit.terms import Apply, Binder, Call, Const, Num, Var, proposition

SHAPES = (
    "matrix(A, n, n), matrix(B, n, n), matrix(S, n, n), matrix(Q, n, n), matrix(P, n, n), "
    "matrix(X, n, d), vector(u, n), vector(v, n), vector(w, d), vector(Z, n), vector(x[i], n), "
    "random(Z), constant(A, B, S, Q, P, X, u, v, w, x, c, t, m, f, a), m in Z, m >= 0"
)
#: A world meets those of these that it is asked to, and is otherwise generic.
HYPOTHESES = {
    "symmetric": "symmetric(S)",
    "orthogonal": "Q.T @ Q = eye(n)",
    "idempotent": "P @ P = P",
    "defined": "B = A @ X @ X.T",
    "eigenvector": "A @ u = c*u",
    "centred": "E[Z] = 0",
    "total": "sum(a[i], i, 1, m) = t",
}
#: For each shape, its letters and its ways of being built. `<nd>` is any term of that shape.
FORMS = {
    "11": (
        "c; t; 2; m",
        "<11> + <11>; <11>*<11>; <11>/<11>; <11>^2; trace(<nn>); trace(<dd>); det(<nn>); "
        "det(<dd>); <n1>.T @ <n1>; inner(<nd>, <nd>); norm(<n1>); norm(<d1>)^2; abs(<11>); "
        "exp(<11>/9); pnorm(<n1>, 1); pnorm(<d1>, oo); f(<n1>); E[<11>]; entry(<nd>, 1, 1); "
        "sum(entry(<n1>, k, 1)*entry(<nn>, k, k), k, 1, n); sum(a[i]/<11>, i, 1, m); "
        "sum(x[i].T @ <n1>, i, 1, m); vstack(<n1>, <11>).T @ vstack(<n1>, <11>); "
        "det(vstack(hstack(<11>, <11>), hstack(<11>, <11>)))",
    ),
    "n1": (
        "u; v; Z; x[1]; ones(n, 1)",
        "<n1> - <n1>; <11>*<n1>; <nn> @ <n1>; <nd> @ <d1>; hadamard(<n1>, <n1>); tanh(<n1>); "
        "E[<n1>]; sum(a[i]*x[i], i, 1, m); column(<nd>, 1); grad(u.T @ <n1> + <11>, u); "
        "hstack(<nn>, <n1>) @ vstack(<n1>, <11>); grad(f(v), v, <n1>)",
    ),
    "d1": ("w", "<d1> + <d1>; <nd>.T @ <n1>; <dd> @ <d1>; grad(norm(X @ w - <n1>)^2*<11>, w)"),
    "nd": ("X", "<nd> - <nd>; <nn> @ <nd>; <nd> @ <dd>; <n1> @ <d1>.T; grad(X @ w + <n1>, w)"),
    "dd": ("eye(d)", "<nd>.T @ <nd>; inv(<dd>); <dd> + <dd>; <11>*<dd>"),
    "nn": (
        "A; B; S; Q; P; eye(n)",
        "<nn> + <nn>; <nn> @ <nn>; <nn> @ <nn>; <nn>.T; inv(<nn>); inv(<nn>); <11>*<nn>; "
        "<nd> @ <nd>.T; <n1> @ <n1>.T; diag(<n1>); Var[<n1>]; hadamard(<nn>, <nn>); "
        "sum(x[i] @ x[i].T, i, 1, m); grad(trace(A @ <nn>) + <11>, A); matrix_power(<nn>, 2); "
        "inv(A + <nn>) @ A; S @ inv(<11>*S + <nn>)",
    ),
}


def text(rng, shape, depth):
    """Return a random term of a shape, as text."""
    letters, ways = (x.split("; ") for x in FORMS[shape])
    form = rng.choice(ways if depth > 0 and rng.random() < 0.85 else letters)
    while "<" in form:
        before, _, rest = form.partition("<")
        form = f"{before}({text(rng, rest[:2], depth - 1)}){rest[3:]}"
    return form


def terms(source):
    return [proposition(parse(x).tree) for x in split_list(source)]


class Undefined(Exception):
    """A term has no value, or is so near to having none that floats cannot tell."""


def world(seed, hypotheses):
    """Return values for the letters, which meet some of the `HYPOTHESES`."""
    rng = np.random.default_rng(seed)
    n, d, m = int(rng.integers(1, 4)), int(rng.integers(1, 3)), int(rng.integers(0, 3))
    sizes = dict.fromkeys("ABSQP", (n, n)) | dict.fromkeys("uv", (n, 1))
    sizes |= {"X": (n, d), "w": (d, 1), "c": (1, 1), "t": (1, 1)}
    at = {name: rng.normal(size=size) for name, size in sizes.items()}
    xs, zs, weights = rng.normal(size=(4, n, 1)), rng.normal(size=(3, n, 1)), rng.normal(size=4)
    if "symmetric" in hypotheses:
        at["S"] = at["S"] + at["S"].T
    if "orthogonal" in hypotheses:
        at["Q"] = np.linalg.qr(at["Q"])[0]
    if "idempotent" in hypotheses:
        at["P"] = at["P"] @ np.diag(rng.integers(0, 2, n)) @ np.linalg.inv(at["P"])
    if "eigenvector" in hypotheses:
        u = at["u"]
        at["A"] = at["A"] + (at["c"] * u - at["A"] @ u) @ u.T / (u.T @ u)
    if "defined" in hypotheses:
        at["B"] = at["A"] @ at["X"] @ at["X"].T
    if "centred" in hypotheses:
        zs -= zs.mean(axis=0)
    if "total" in hypotheses:
        at["t"] = np.array([[weights[1 : m + 1].sum()]])
    at |= {name: np.array([[x]], float) for name, x in {"n": n, "d": d, "m": m, "ω": 0}.items()}
    at |= {"x": lambda i: xs[_index(i)], "a": lambda i: weights[_index(i)], "x_1": xs[1]}
    return at | {
        "Z": lambda outcome: zs[_index(outcome)],
        "f": lambda x: np.sin(x).sum() + np.sin(x.sum()),
        f"f{symbols.PARTIAL}0": lambda x: np.cos(x) + np.cos(x.sum()),
        f"f{symbols.PARTIAL}0{symbols.PARTIAL}0": lambda x: (
            -np.diagflat(np.sin(x)) - np.sin(x.sum())
        ),
    }


def _index(x):
    return round(x.item())


def _inverse(a):
    if np.linalg.svd(a, compute_uv=False).min() < 0.05:
        raise Undefined
    return np.linalg.inv(a)


def _entry(a, *places):
    return (
        a.flat[_index(*places) - 1] if len(places) == 1 else a[tuple(_index(k) - 1 for k in places)]
    )


FUNCTIONS = {
    "+": operator.add,
    "-": operator.sub,
    "neg": operator.neg,
    "@": operator.matmul,
    "*": operator.mul,
    "hadamard": operator.mul,
    "/": lambda a, b: a * _inverse(b),
    **{name: getattr(np, name) for name in ("exp", "tanh", "abs", "trace", "transpose")},
    **dict.fromkeys(["inv", symbols.INVERSE], _inverse),
    **dict.fromkeys(["det", symbols.DETERMINANT], np.linalg.det),
    **dict.fromkeys(["entry", symbols.ENTRY], _entry),
    symbols.SYMMETRIC: lambda a, i, j: _entry(a + a.T, i, j) / 2,
    "sqrt": lambda a: np.sqrt(abs(a)),
    "^": lambda a, n: (a if n >= 0 else _inverse(a)) ** abs(n),
    "max": np.maximum,
    "=": lambda a, b: np.isclose(a, b),
    "indicator": lambda a: a,
    "inner": np.vdot,
    "norm": np.linalg.norm,
    "pnorm": lambda a, p: np.linalg.norm(a.ravel(), p.item()),
    "eye": lambda n: np.eye(_index(n)),
    "ones": lambda m, n: np.ones((_index(m), _index(n))),
    "diag": np.diagflat,
    "column": lambda a, j: a[:, [_index(j) - 1]],
    "matrix_power": lambda a, k: np.linalg.matrix_power(a, _index(k)),
    "hstack": lambda *blocks: np.hstack(blocks),
    "vstack": lambda *blocks: np.vstack(blocks),
}


def value(term, at):
    """Return the value of a term as a matrix."""
    return np.atleast_2d(np.asarray(_value(term, at), float))


def _value(term, at):
    match term:
        case Num(x):
            return float(x)
        case Const("oo"):
            return np.inf
        case Var("Z"):
            return at["Z"](at["ω"])
        case Var(name):
            return at[name]
        case Call("E", (body,)):
            return np.mean([value(body, at | {"ω": np.array(k)}) for k in range(3)], axis=0)
        case Call("Var", (body,)):
            rows = [value(body, at | {"ω": np.array(k)}).ravel() for k in range(3)]
            return np.cov(rows, rowvar=False, bias=True)
        case Call(name, args) | Apply(name, args):
            return (FUNCTIONS.get(name) or at[name])(*(value(arg, at) for arg in args))
        case Binder(op="grad"):
            return _gradient(term, at)
    if term.op == "mean":
        places = range(3)
    else:
        lo, hi = (_index(value(end, at)) for end in term.domain.args)
        places = range(lo, hi + 1)
    parts = [value(term.body, at | {term.index: np.array([[k]], float)}) for k in places]
    if term.op == "function":
        return np.vstack([part.T for part in parts])
    totals = {"sum": np.sum, "mean": np.mean, "prod": np.prod, "sup": np.max}
    if not parts:  # only `x[i] @ x[i].T` and `a[i]*x[i]` are summed to arrays
        names = [x for x in (term.body, *getattr(term.body, "args", ())) if isinstance(x, Apply)]
        is_array = any(x.name == "x" for x in names)
        return 0 * value(term.body, at | {term.index: np.ones((1, 1))}) if is_array else 0
    return totals[term.op](parts, axis=0)


def _gradient(term, at, step=1e-3):
    point = value(term.domain, at)

    def slope(place, h):
        shift = np.zeros_like(point)
        shift[place] = h
        up, down = (value(term.body, at | {term.index: point + s * shift}) for s in (1, -1))
        return (up - down) / (2 * h)

    coarse, fine = (
        np.array([slope(k, h) for k in np.ndindex(point.shape)]) for h in (step, step / 2)
    )
    if not np.allclose(coarse, fine, rtol=1e-3, atol=1e-5):
        raise Undefined
    slopes = (4 * fine - coarse) / 3
    is_jacobian = term.index == "w" and term.body.op == "+"
    return slopes[:, :, 0].T if is_jacobian else slopes.reshape(point.shape)
