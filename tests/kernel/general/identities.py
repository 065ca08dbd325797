"""The laws of the normal form. Each has templates of true claims, and false ones like them."""

TRUE = {
    "linearity": (
        "sum($c*$i + $i2, i, 1, n) = $c*sum($i, i, 1, n) + sum($i2, i, 1, n)",
        "E[$c*$R - $R2] = $c*E[$R] - E[$R2] ~~ constant(a, b, t)",
        "Var[$R] = E[$R^2] - E[$R]^2",
        "Cov[$R + $R2, Y] = Cov[$R, Y] + Cov[$R2, Y]",
        "integral($Px + $c*$Px2, x, a, b) = integral($Px, x, a, b) + $c*integral($Px2, x, a, b)",
        "mean($x + $c, x, law(D)) = mean($x, x, law(D)) + $c",
        "inner($c*u + v, u - v) = $c*norm(u)^2 + (1 - $c)*inner(v, u) - norm(v)^2",
        "diff(sum($Pi*(t - q[i])^2, i, 1, n), t) = 2*sum($Pi*(t - q[i]), i, 1, n)",
    ),
    "mass": (
        "sum($c, i, k, n) = (n - k + 1)*$c ~~ k <= n + 1",
        "sum($c, x, S) = abs(S)*$c",
        "E[$c + X] = $c + E[X] ~~ constant(a, b, t)",
        "integral($c*x^2, x, a, b) = $c*(b^3 - a^3)/3",
        "sum(1[i = k]*$Pi, i, 1, n) = $Pi<k> ~~ 1 <= k <= n",
    ),
    "exchange": (
        "sum(sum($ij, j, 1, m), i, 1, n) = sum(sum($ij, i, 1, n), j, 1, m)",
        "E[sum($Ri, i, 1, n)] = sum(E[$Ri], i, 1, n) ~~ constant(a, p, q)",
        "sum($i, i, 1, n)*sum($x, x, S) = sum(sum($i*$x, i, 1, n), x, S) ~~ n >= 1",
    ),
    "splitting": (
        "sum($i, i, 1, n) = sum($i, i, 1, k) + sum($i, i, k + 1, n) ~~ 0 <= k <= n",
        "prod($i, i, 1, n + 1) = prod($i, i, 1, n)*$i<n + 1> ~~ n >= 1",
        "integral($Px, x, a, b) = integral($Px, x, a, t) + integral($Px, x, t, b) ~~ a <= t <= b",
    ),
    "shifting": (
        "sum($Pi<i + 1>, i, 0, n - 1) = sum($Pi, i, 1, n) ~~ n >= 1",
        "sum($Pi - $Pi<i - 1>, i, 1, n) = $Pi<n> - $Pi<0> ~~ n >= 1",
    ),
    "independence": (
        "E[$X*$Y] = E[$X]*E[$Y] ~~ independent(X, Y), constant(a, b)",
        "Var[$X + $Y] = Var[$X] + Var[$Y] ~~ independent(X, Y), constant(a, b)",
        "E[prod($I, i, 1, n)] = prod(E[$I], i, 1, n) ~~ independent(X), constant(a), n >= 1",
        "Var[sum($I, i, 1, n)] = sum(Var[$I], i, 1, n) ~~ independent(X), constant(a), n >= 1",
    ),
    "equal laws": (
        "sum(E[$I], i, 1, n) = n*E[$I<1>] ~~ iid(X), constant(a), n >= 1",
        "Pr[forall($?I, i, 1, n)] = Pr[$?I<1>]^n ~~ iid(X), constant(a), n >= 1",
    ),
    "tower": (
        "E[E[$R | X]] = E[$R]",
        "E[$X*$R | X] = $X*E[$R | X] ~~ constant(a)",
        "E[$X*E[$R | X]] = E[$X*$R] ~~ constant(a)",
        "Var[$R] = E[Var[$R | Y]] + Var[E[$R | Y]]",
    ),
    "two values": ("E[$X] = $X<0> + E[X]*($X<1> - $X<0>) ~~ X in list(0, 1), constant(a)",),
    "products": (
        "prod($i*$i2, i, 1, n) = prod($i, i, 1, n)*prod($i2, i, 1, n)",
        "prod($c*exp($i), i, 1, n) = $c^n*exp(sum($i, i, 1, n)) ~~ n >= 1",
        "ln(prod(1 + $Pi^2, i, 1, n)) = sum(ln(1 + $Pi^2), i, 1, n) ~~ n >= 1",
    ),
    "suprema": (
        "sup(t*$x + $c, x, S) = t*sup($x, x, S) + $c ~~ t > 0",
        "inf(-$i, i, 1, n) = -sup($i, i, 1, n) ~~ n >= 1",
        "1[sup($x, x, S) > b] = 1[exists($x > b, x, S)]",
    ),
    "powers": ("sum(i^2 + $c*i, i, 1, n) = n*(n + 1)*((2*n + 1)/6 + $c/2) ~~ n >= 0",),
    "values": (
        "sum(i^2*Pr[X = i], i, 0, 2) = E[X^2] ~~ X in list(0, 1, 2)",
        "sum(p[i]*Pr[X = i and $?Y], i, 1, n) = E[p[X]*1[X in range(1, n) and $?Y]] ~~ constant(p)",
    ),
    "minimisers": (
        "argmin(t*$Pi + $c, i, 1, n) = argmax(-$Pi, i, 1, n) ~~ t > 0",
        "argmin(sqrt(1 + $Pi^2), i, 1, n) = argmin($Pi^2, i, 1, n)",
    ),
    "events": (
        "Pr[$?R or $?R2] = Pr[$?R] + Pr[$?R2] - Pr[$?R and $?R2]",
        "Pr[not $?R] = 1 - Pr[$?R]",
        "Pr[t*$R >= t*$R2] = Pr[$R2 <= $R] ~~ t > 0",
        "Pr[$?R | $?Y]*Pr[$?Y] = Pr[$?R and $?Y]",
        "sum($Pi, i, 1, n where $?i) + sum($Pi, i, 1, n where not $?i) = sum($Pi, i, 1, n)",
        "Pr[exists($?Ri, i, 1, n)] = 1 - Pr[forall(not $?Ri, i, 1, n)]",
    ),
    "equations": (
        "sum($i*(p[i] - q[i]), i, 1, n) = 0 ~~ forall(p[i] = q[i], i, 1, n)",
        "E[Z - $R] = $c ~~ Z = $R + $c, constant(a, b, t)",
    ),
    "signs": (
        "sum($i^2, i, 1, n) >= 0",
        "E[exp($R)] > 0",
        "prod(p[i]*abs($i), i, 1, n) >= 0 ~~ forall(p[i] > 0, i, 1, n)",
        "Pr[$?R] <= 1",
    ),
}
FALSE = {
    "linearity": ("E[X*Y] = X*E[Y]", "sum(i*p[i], i, 1, n) = i*sum(p[i], i, 1, n)"),
    "mass": ("sum(a, i, 1, n) = n*a", "sum(1[i = k]*p[i], i, 1, n) = p[k]"),
    "exchange": ("sum(sum(p[j], j, 1, i), i, 1, n) = sum(sum(p[j], i, 1, n), j, 1, n)",),
    "splitting": ("sum(p[i], i, 1, n) = sum(p[i], i, 1, k) + sum(p[i], i, k + 1, n) ~~ k >= 0",),
    "shifting": ("sum(p[i] - p[i - 1], i, 1, n) = p[n] - p[0]",),
    "independence": (
        "E[X*Y*Z] = E[X]*E[Y*Z] ~~ independent(X, Y), Z = X",
        "E[X[k]*X[m]] = E[X[k]]*E[X[m]] ~~ independent(X)",
    ),
    "equal laws": ("E[X[2]] = E[X[1]] ~~ independent(X), X[k] = X[k]",),
    "tower": ("E[Y*E[Y | X]] = E[Y^2]", "E[E[Y | X]^2] = E[Y^2]"),
    "two values": ("E[X^2] = E[X] ~~ X in list(-1, 0, 1)",),
    "products": (
        "prod(p[i], i, 1, n) = 0 ~~ forall(0 <= p[i] <= 0, i, 1, n)",
        "prod(a, i, 1, n) = a^n ~~ a > 0",
    ),
    "suprema": (
        "sup(t*f(x), x, S) = t*sup(f(x), x, S)",
        "sup(f(x) + g(x), x, S) = sup(f(x), x, S) + sup(g(x), x, S)",
    ),
    "powers": ("sum(i, i, k, n) = (n^2 + n - k^2 + k)/2",),
    "values": ("sum(Pr[X = i], i, 1, n) = 1", "sum(Pr[X = i]^2, i, 1, n) = Pr[X in range(1, n)]"),
    "minimisers": (
        "argmin(t*p[i], i, 1, n) = argmin(p[i], i, 1, n)",
        "argmin(p[i]^2, i, 1, n) = argmin(p[i], i, 1, n)",
    ),
    "events": ("Pr[t*X > 0] = Pr[X > 0] ~~ t >= 0", "Pr[X > a] + Pr[X < a] = 1"),
    "equations": ("sum(p[i] - q[i], i, 0, n) = 0 ~~ forall(p[i] = q[i], i, 1, n)",),
    "signs": ("sum(exp(p[i]), i, 1, n) > 0", "integral(f(x)^2, x, a, b) >= 0"),
}
