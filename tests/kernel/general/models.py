"""Finite models for the oracle: drawn at random, or read from the table of a counterexample."""

import random
from contextlib import suppress
from fractions import Fraction
from math import prod

from tests.kernel.general.worlds import World, times, total
from tests.kernel.oracle import NoValue, Unsure, apply, real
from theorykit.terms import Apply, Binder, Call, Var, walk

PALETTES = [
    [Fraction(x) for x in text.split()]
    for text in ("-2 -1 0 1 2 3 1/2 -3/2",) * 3
    + ("1 2 3 1/2", "0 1/4 1/2 2/3 1", "1/3 1/2", "0 1", "-1 1", "0")
]
COUNTS = [Fraction(x) for x in (-1, 0, 1, 1, 2, 2, 3, 3, 3)]
INDICES = [Fraction(x) for x in (1, 2, 3)]
_REDRAWS = 25


def names_in(term):
    return sorted({t.name for t in walk(term) if isinstance(t, Var | Apply)})


class Drawn(World):
    """Three biased coins, with a seed for each name. Capital letters are random variables.

    A random variable reads some of the coins, and the terms of a sequence may read one each, so
    that independence is often met. Under a derivative or an integral, functions are polynomials.
    """

    def __init__(self, rng, statements):
        super().__init__(statements)
        self.rng, self.seeds, self.cells, self.families = rng, {}, {}, set()
        terms = [t for x in statements for t in walk(x)]
        ops = {t.op for t in terms if isinstance(t, Call | Binder)}
        self.is_smooth = bool(ops & {"diff", "interval"})
        self.convex = {t.args[0].name for t in terms if isinstance(t, Call) and t.op == "convex"}
        self.is_product = bool(ops & {"independent", "iid"})
        self.is_alike = "iid" in ops and rng.random() < 0.8
        odds = [rng.choice((1, 2, 3)) for _ in range(3)]
        odds = odds[:1] * 3 if self.is_alike else odds
        self.outcomes = {
            Fraction(k + 1): Fraction(prod(x for j, x in enumerate(odds) if k >> j & 1))
            for k in range(8 if self.is_product else rng.choice((2, 3, 4)))
        }

    def is_random(self, name):
        return name[0].isupper() and name not in self.sets

    def is_convex(self, name):
        return name in self.convex

    def family(self, name):
        self.families.add(name)
        return INDICES

    def redraw(self, name):
        self.seeds.pop(name, None)
        self.cells = {cell: x for cell, x in self.cells.items() if cell[0] != name}
        self.memo.clear()

    def read(self, name, marks, args, outcome):
        if name not in self.seeds:
            self.seeds[name] = self.rng.choice(PALETTES), self.rng.randrange(8)
        palette, coins = self.seeds[name]
        if name in self.families and marks == "[" and args[0] not in INDICES:
            raise Unsure
        seen = ()
        if self.is_random(name):
            if outcome not in self.outcomes:
                raise Unsure
            if self.is_product and marks == "[" and coins and args[0] in INDICES:
                seen = int(outcome - 1) >> int(args[0] - 1) & 1
                args = () if self.is_alike else args
            else:
                usual = {"X": 1, "Y": 2, "Z": 4}.get(name, 7) if self.is_product else 7
                seen = int(outcome - 1) & (usual if coins > 1 else self.seeds[name][1] * 4 + 3)

        def cell(*place, pool=palette):
            if (name, marks, seen, *place) not in self.cells:
                self.cells[name, marks, seen, *place] = self.rng.choice(pool)
            return self.cells[name, marks, seen, *place]

        if name in self.convex:
            bend = times(abs(cell("bend")), abs(total((args[0], cell("corner")))))
            square = times(abs(cell(2)), times(*args * 2))
            return total(
                (times(cell(1), args[0]), square, times(bend, Fraction(not self.is_smooth)))
            )
        if self.is_smooth and marks[:1] == "(":
            x = total(times(cell("weight", k), arg) for k, arg in enumerate(args))
            return total(times(cell(n), apply("^", x, Fraction(n))) for n in range(3))
        if not all(isinstance(x, Fraction) for x in args):
            args = tuple(round(float(real(x)), 9) for x in args)
        if not marks and name[0] in "ijkmnω":
            return cell(pool=list(self.outcomes) if name[0] == "ω" else COUNTS)
        return cell(*args)

    def named_set(self, name, args):
        if (name, args) not in self.cells:
            members = self.rng.sample(PALETTES[0], self.rng.choice((1, 2, 2, 3)))
            self.cells[name, args] = {x: Fraction(self.rng.choice((1, 2, 3))) for x in members}
        return self.cells[name, args]

    def normalise(self, hypothesis):
        """Scale a function so that it meets a hypothesis like `sum(p(x), x, A) = 1`."""
        match hypothesis:
            case Call("=", (Binder(op="sum", body=Apply(name)) as mass, _)):
                whole = self.value(mass, {"the outcome": min(self.outcomes)})
                if isinstance(whole, Fraction) and whole:
                    self.cells |= {c: x / whole for c, x in self.cells.items() if c[0] == name}
                    self.memo.clear()


def drawn(rng, given, *others):
    """A random model of some hypotheses, or None. What breaks a hypothesis is drawn again."""
    world = Drawn(rng, (*given, *others))
    for hypothesis in given:
        world.define(hypothesis, lambda name, marks: name not in "ijkmn" or rng.random() < 0.7)
    with suppress(Unsure):
        for _ in range(_REDRAWS):
            broken = next((x for x in given if not world.meets(x)), None)
            if broken is None:
                return world
            with suppress(NoValue):
                world.normalise(broken)
            if not world.meets(broken) and (names := names_in(broken)):
                for name in rng.sample(names, (len(names) + 1) // 2):
                    world.redraw(name)
    return None


def truth(world, statement, **indices):
    """True, False, or None where a statement is undefined. May raise `Unsure`."""
    try:
        return world.holds(statement, **indices)
    except NoValue:
        return None


def counterexample(seed, given, claim, tries=300):
    """A model of some hypotheses in which a claim is false, or None."""
    rng = random.Random(seed)
    for world in filter(None, (drawn(rng, given, claim) for _ in range(tries))):
        with suppress(Unsure):
            if truth(world, claim) is False:
                return world
    return None


class Table(World):
    """The model that the prover gives, read from its cells alone."""

    def __init__(self, cells, given, claim):
        super().__init__((*given, claim))
        self.cells = {tuple(cell): x for cell, x in cells.items()}
        self.random = {name for name, marks, _ in self.cells if marks.endswith("ω")}
        has_outcomes = ("outcomes", "#", ()) in self.cells
        self.outcomes = self.named_set("outcomes", ()) if has_outcomes else {Fraction(1): 1}
        filled = {(name, marks.rstrip("ω")) for name, marks, _ in self.cells}
        for hypothesis in given:
            self.define(hypothesis, lambda *symbol: symbol not in filled)

    def is_random(self, name):
        return name.partition("_")[0] in self.random

    def is_convex(self, name):
        if any(own == name and args for own, _, args in self.cells):
            raise Unsure
        return True

    def family(self, name):
        return sorted(
            {args[0] for own, marks, args in self.cells if (own, marks) == (name, "[ω") and args}
        )

    def read(self, name, marks, args, outcome):
        if name in self.random:
            marks, args = marks + "ω", (*args, outcome)
        found = self.cells.get((name, marks, args), self.cells.get((name, marks, None)))
        if found is None or any(own.startswith(f"{name}'") for own, _, _ in self.cells):
            raise Unsure
        return found

    def named_set(self, name, args):
        if (name, "#", args) not in self.cells:
            raise Unsure
        members = map(Fraction, range(1, int(self.cells[name, "#", args]) + 1))
        return {x: self.cells.get((name, "%", (*args, x)), Fraction(1)) for x in members}
