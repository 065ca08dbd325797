"""Finding the function that `package.module:function` or `path/to/file.py:function` names."""

from __future__ import annotations

import re
import reprlib
import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from theorykit.errors import InputError, did_you_mean

Function: TypeAlias = Callable[..., Any]
_TARGET = re.compile(r"(?P<home>.+\.(?i:py)|[\w.]+):(?P<name>[\w.]+)")


def is_target(text: str) -> bool:
    """Whether text has the form of a function's name.

    >>> is_target("scores.py:g_mean"), is_target("tpr")
    (True, False)
    """
    return _TARGET.fullmatch(text) is not None


def is_file(home: str) -> bool:
    """Whether the first half of a target is a path, rather than the name of a module."""
    return home.lower().endswith(".py")


def split(target: str) -> tuple[str, str]:
    """The module or file, and the name within it.

    >>> split("lib.scores:Scorer.auc")
    ('lib.scores', 'Scorer.auc')
    """
    if not (found := _TARGET.fullmatch(target)):
        raise InputError(
            f"the target is {target[:200]!r}; write package.module:function or file.py:function"
        )
    home = found["home"]
    if is_file(home) and not Path(home).is_file():
        raise InputError(f"there is no Python file {home}; paths start from {Path.cwd()}")
    return home, found["name"]


def load(target: str) -> Function:
    """Import, and so run, the module or file that a target names, and return the function.

    A file may import its neighbours, and its own package if it lies in one.

    >>> load("math:hypot")(3, 4)
    5.0
    """
    home, name = split(target)
    try:
        module = _run(Path(home).resolve()) if is_file(home) else _import(home)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"cannot import {home}: {type(error).__name__}: {error}; "
            "mend it, or install what it needs beside theorykit"
        ) from error
    try:
        function: object = reduce(getattr, name.split("."), module)
    except AttributeError:
        remedy = did_you_mean(name, dir(module), "give the name of a function in it")
        raise InputError(f"{home} has no {name}; {remedy}") from None
    if not callable(function):
        raise InputError(f"{target} is {reprlib.repr(function)}; give the name of a function")
    return function


def _import(home: str) -> ModuleType:
    _search_last(Path.cwd())
    return import_module(home)


def _run(path: Path) -> ModuleType:
    """The file as a module, always from its source: cached bytecode can miss a quick edit."""
    root = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    module = ModuleType(f"_loaded_{path.stem}")  # statistics.py must not replace that module
    module.__file__, module.__package__ = str(path), ".".join(path.parent.relative_to(root).parts)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.insert(0, str(root))  # the file's neighbours come before an installed copy of them
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.remove(str(root))
    _search_last(root)  # for what its functions import when they are called
    return module


def _search_last(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
