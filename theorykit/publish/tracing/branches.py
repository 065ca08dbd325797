"""Makes sure that a traced function has only one path that returns.

A stand-in sees each condition that is tested, and both answers are tried. A check of the input,
whose other branch raises an error, is passed. The branches that a stand-in cannot see, such as
`is`, tests of type and `try`, are looked for in the code that ran.
"""

from __future__ import annotations

import dis
import gc
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType, FrameType
from typing import TypeVar

from theorykit.publish.tracing.run import Fork, Refusal

T = TypeVar("T")

_INTROSPECTION = {"isinstance", "type", "hasattr", "getattr", "id", "__class__", "is_", "is_not"}
_TRUSTED = {"theorykit", "numpy", *sys.stdlib_module_names}
_MAX_CONDITIONS = 12  # on one path


class Rejected(Refusal):
    """The function itself raised an error, with `raise` or `assert`."""


def only_path(follow: Callable[[tuple[bool, ...]], T], answers: tuple[bool, ...] = ()) -> T:
    """Return what `follow` gives for the only answers to its conditions that are not rejected."""
    try:
        return follow(answers)
    except Fork:
        pass
    results: list[T] = []
    for answer in (False, True) if len(answers) < _MAX_CONDITIONS else ():
        try:
            results.append(only_path(follow, (*answers, answer)))
        except Rejected:
            if answer and not results:
                raise
    if len(results) != 1:
        raise Refusal("branches on an argument")
    return results[0]


def is_deliberate(error: Exception) -> bool:
    """Return whether an error comes from a `raise` or an `assert` in the user's own code."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or _is_trusted(last.tb_frame):
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"


def _is_trusted(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in _TRUSTED


def inspected(call: Callable[[], T]) -> T:
    """Return the result of a call, or refuse it if the code that ran may hide a branch."""
    ran: dict[CodeType, None] = {}

    def note(frame: FrameType, *_: object) -> None:
        if not _is_trusted(frame):
            ran[frame.f_code] = None

    tracer, collecting = sys.gettrace(), gc.isenabled()
    gc.disable()  # so that unrelated finalisers are not recorded as the function's code
    sys.settrace(note)
    try:
        result = call()
    finally:
        sys.settrace(tracer)
        if collecting:
            gc.enable()
    for code in ran:
        for operation in _hidden_branches(code):
            raise Refusal(f"{operation} (in {code.co_name}), which may hide a branch")
    return result


def _hidden_branches(code: CodeType) -> Iterator[str]:
    """Yield the operations in the code that could branch without calling a stand-in's methods."""
    steps = list(dis.get_instructions(code))
    for before, step in pairwise(steps):
        with_none = before.opname == "LOAD_CONST" and before.argval is None  # `is None` is safe
        if step.opname == "IS_OP" and (step.is_jump_target or not with_none):
            yield "uses `is`"
        elif step.opname == "MATCH_CLASS":
            yield "matches on a type"
    handlers = sum(step.opname == "PUSH_EXC_INFO" for step in steps)
    if handlers > sum(step.argval == "errstate" for step in steps):  # which catches nothing
        yield "uses `try` or `with`"
    yield from (f"uses `{name}`" for name in code.co_names if name in _INTROSPECTION)
