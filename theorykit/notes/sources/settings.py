"""A project's settings, from `[tool.theorykit]` in its pyproject.toml."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from theorykit.errors import InputError, did_you_mean
from theorykit.notes.sources.files import read_text

_KEYS = ("names", "macros", "conventions", "exclude", "ignore")


@dataclass(frozen=True)
class Settings:
    r"""What holds for every document under `root`, which `\input` may not leave.

    Each value is as it is written in `file`, though the name of a macro has its backslash.
    """

    root: Path
    names: tuple[str, ...] = ()
    macros: Mapping[str, str] = field(default_factory=dict)
    conventions: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    file: Path | None = None

    def excludes(self, path: Path) -> bool:
        """Whether a pattern matches the path from the root, a folder on it, or one of its names."""
        path = path.resolve()
        if not path.is_relative_to(self.root):
            return False
        relative = path.relative_to(self.root)
        spellings = [*relative.parts, *(p.as_posix() for p in (relative, *relative.parents[:-1]))]
        patterns = [p.removeprefix("./").removeprefix("**/").rstrip("/") for p in self.exclude]
        return any(fnmatchcase(spelling, pattern) for spelling in spellings for pattern in patterns)


def settings_for(folder: Path) -> Settings:
    """Return the settings of the nearest project around a folder. A repository ends the search."""
    folder = folder.resolve()
    roots = []
    for root in (folder, *folder.parents):
        file = root / "pyproject.toml"
        if file.is_file():
            roots.append(root)
            if (table := _table(file)) is not None:
                try:
                    return _settings(file, table)
                except InputError as error:
                    raise InputError(f"{file}: [tool.theorykit]: {error}") from None
        if (root / ".git").exists():
            return Settings(root)
    here = Path.cwd().resolve()
    return Settings(roots[0] if roots else here if folder.is_relative_to(here) else folder)


def _table(file: Path) -> object:
    try:
        tools = tomllib.loads(read_text(file)).get("tool")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: it is not valid TOML: {error}") from None
    return tools.get("theorykit") if isinstance(tools, dict) else None


def _settings(file: Path, table: object) -> Settings:
    if not isinstance(table, dict):
        raise InputError("it must be a table")
    for key in sorted(table.keys() - _KEYS):
        remedy = did_you_mean(key, _KEYS, f"the settings are {', '.join(_KEYS)}")
        raise InputError(f"there is no setting called {key}; {remedy}")
    lists = {key: _strings(table, key) for key in _KEYS if key != "macros"}
    return Settings(file.parent, macros=_macros(table.get("macros", {})), file=file, **lists)


def _strings(table: dict[str, object], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'{key} must be a list of strings, such as {key} = ["..."]')
    return tuple(value)


def _macros(table: object) -> dict[str, str]:
    if not isinstance(table, dict) or not all(isinstance(body, str) for body in table.values()):
        raise InputError(r"macros must be a table of strings, such as { eps = '\varepsilon' }")
    return {"\\" + name.lstrip("\\"): body for name, body in table.items()}
