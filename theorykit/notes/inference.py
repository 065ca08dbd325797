r"""Judges a link that is said to follow from another: after `\implies`, or after "hence"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from theorykit.notes.finding import Judgement, Outcome, skipped
from theorykit.notes.frame import Frame, declared_by
from theorykit.notes.nearby import Nearby
from theorykit.notes.opaque import opaque_in
from theorykit.notes.questions import names_in
from theorykit.notes.reading import Item
from theorykit.terms import Link, Num, variables, walk


def premises_of(item: Item) -> tuple[Link, ...]:
    """What an arrow leads from, with definitions put in, back to the first unreadable link."""
    found: list[Link] = []
    for premise in reversed(item.premises):
        if premise.written.link is None or premise.written.sign == "≈":
            break
        found.insert(0, item.scope.unfold(premise.written.link))
    return tuple(found)


def is_partly_read(item: Item) -> bool:
    """Whether a link's premises say more than was understood."""
    return len(premises_of(item)) < len(item.premises) or any(p.doubt for p in item.premises)


def cite(item: Item) -> str:
    """The line of a link's premise."""
    here, there = item.written.place, item.premises[-1].written.place
    return (
        f"line {there.line}" if (here.file, here.cell) == (there.file, there.cell) else str(there)
    )


def directions(
    item: Item, link: Link, premises: Sequence[Link]
) -> Mapping[str, list[tuple[Link, tuple[Link, ...]]]]:
    """For each arrow, what it claims and from what. A whole conclusion gives its premises back."""
    whole = tuple(item.scope.unfold(i.written.link) for i in item.siblings if i.written.link)
    # In `Pr[...] <= a <= b`, the way back need not account for the probability.
    last = [p for p in premises[:-1] if opaque_in(p) <= names_in(whole)] + [premises[-1]]
    forward, backward = [(link, tuple(premises))], [(premise, whole) for premise in last]
    return {"⟹": forward, "⟸": backward, "⟺": forward + backward}


def after_arrow(
    item: Item, link: Link, premises: Sequence[Link], frame: Frame, nearby: Nearby
) -> Judgement:
    """Whether the link follows as its arrow says."""
    line, basis = cite(item), (cite(item), *frame.basis(link, *premises))
    steps = directions(item, link, premises)
    for claim, given in steps[item.arrow]:
        answer = frame.ask(claim, *given)
        if answer.proved:
            continue
        if not answer.refuted:
            return skipped(f"could not settle whether it follows from {line}: {answer.reason}")
        if excuse := _excuse(item, claim, given, frame, nearby):
            return skipped(excuse)
        is_forward = claim is link
        reason = (
            f"it does not follow from {line}" if is_forward else f"it does not give back {line}"
        )
        if all(frame.ask(c, *g).proved for c, g in steps["⟸" if is_forward else "⟹"]):
            reason += "; only the converse holds"
        return Judgement(Outcome.SUSPECT, reason, basis, answer.point)
    said = {"⟹": "follows from", "⟸": "implies", "⟺": "is equivalent to"}[item.arrow]
    return Judgement(Outcome.PROVED, f"it {said} {line}", basis)


def after_hence(
    item: Item, link: Link, premise: Link, frame: Frame, nearby: Nearby
) -> Judgement | str:
    """Proved if equivalent to the condition before it, suspect if neither implies the other.

    Otherwise, what there is to say about the direction that holds.
    """
    line, basis = cite(item), (cite(item), *frame.basis(link, premise))
    forward, backward = frame.ask(link, premise), frame.ask(premise, link)
    if forward.proved and backward.proved:
        return Judgement(Outcome.PROVED, f"it is equivalent to {line}", basis)
    if forward.refuted and backward.refuted:
        if excuse := _excuse(item, link, (premise,), frame, nearby):
            return excuse
        reason = f"it neither follows from {line} nor implies it"
        return Judgement(Outcome.SUSPECT, reason, basis, forward.point)
    if forward.proved:
        return f"it follows from {line}"
    return f"it is sufficient for {line}" if backward.proved else ""


def _excuse(item: Item, claim: Link, given: Sequence[Link], frame: Frame, nearby: Nearby) -> str:
    """Why a step that fails as it stands may lean on something that was said elsewhere."""
    if new := sorted(variables(claim) - names_in(given) - declared_by(frame.declared)):
        return f"{cite(item)} says nothing of {', '.join(new)}; define it with 'let' or 'assume'"
    if _decimals([claim]) - _decimals(given):
        return "the step rounds its numbers"
    if is_partly_read(item):
        return f"part of {cite(item)} is not understood"
    earlier = [link for premise in item.premises[:1] for link in premises_of(premise)]
    earlier += [w.link for premise in item.premises for w in premise.trailing if w.link]
    earlier += [link for link in premises_of(item) if link not in given and link != claim]
    if earlier and frame.ask(claim, *given, *earlier).proved:
        return f"it follows only with the help of what comes before {cite(item)}"
    return nearby.excuse(frame, claim, *given)


def _decimals(links: Sequence[Link]) -> set[Num]:
    parts = (part for link in links for part in walk(link))
    return {part for part in parts if isinstance(part, Num) and part.places > 1}
