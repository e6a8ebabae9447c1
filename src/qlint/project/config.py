"""Reads and checks one `[tool.qlint]` table."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from qlint.catalogue import resolve
from qlint.findings import LEVELS, Level
from qlint.library import QUEUE_TYPES
from qlint.library.tables import own
from qlint.project.globs import Globs

PYPROJECT = "pyproject.toml"
_DAY = 86_400


class ConfigError(Exception):
    """A configuration or baseline file cannot be used. The message is one line, without the path."""

    def __init__(self, path: str, message: str) -> None:
        super().__init__(message)
        self.path = path


class Config(NamedTuple):
    path: str = ""
    select: frozenset[str] | None = None  # codes; None is every rule
    ignore: frozenset[str] = frozenset()
    min_level: Level = "warning"
    fail_on: Level = "warning"
    strict: bool = False
    exclude: Globs | None = None
    per_file_ignores: tuple[tuple[Globs, frozenset[str]], ...] = ()
    baseline: str | None = None  # absolute
    queue_types: Mapping[str, str] = {}
    functions: Mapping[str, str] = {}
    target_version: tuple[int, int] | None = None
    time_limit: float | None = None  # for a file, in flake8 and the editor

    @property
    def own_rows(self) -> Mapping[str, str]:
        """For each of the project's own names, the row that stands for it."""
        return {**self.queue_types, **{name: f"{own.PREFIX}.{kind}" for name, kind in self.functions.items()}}


def read_config(path: str) -> Config | None:
    """The table in a TOML file, or None if it has none."""
    try:
        with open(path, "rb") as file:
            content = file.read()
        if b"qlint" not in content:  # spares the import, and a stranger's broken file is no concern of ours
            return None
        import tomllib

        tools = tomllib.loads(content.decode("utf-8-sig")).get("tool")
    except OSError as error:
        raise ConfigError(path, error.strerror or str(error)) from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(path, f"not valid TOML: {error}") from None
    if not isinstance(tools, dict) or "qlint" not in tools:
        return None
    if not isinstance(tools["qlint"], dict):
        raise ConfigError(path, "tool.qlint: expected a table")
    return _config(path, tools["qlint"])


def oldest_python(path: str) -> tuple[int, int] | None:
    """The lower bound of `requires-python`. A file that cannot be read is its own tools' concern."""
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError), open(path, "rb") as file:
        if b"requires-python" in (content := file.read()):
            import tomllib

            specifier = tomllib.loads(content.decode("utf-8-sig"))["project"]["requires-python"]
            return 3, max(map(int, re.findall(r"(?:>=?|~=|==)\s*3\.(\d{1,3})", specifier)))
    return None


def suggestion(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(word, choices, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"


def _config(path: str, table: dict[str, object]) -> Config:
    folder = os.path.dirname(path)
    readers: dict[str, Callable[[object], object]] = {
        "select": _codes,
        "ignore": _codes,
        "min-level": _level,
        "fail-on": _level,
        "strict": _flag,
        "exclude": lambda value: Globs(folder, _strings(value)),
        "per-file-ignores": lambda value: tuple(
            (Globs(folder, [pattern]), _codes(rules)) for pattern, rules in _table(value).items()
        ),
        "baseline": lambda value: os.path.abspath(os.path.join(folder, _string(value))),
        "queue-types": lambda value: _kinds(value, "kind of queue", QUEUE_TYPES),
        "functions": lambda value: _kinds(
            value, "behaviour", [name.partition(".")[2] for name in own.LIBRARY.rows]
        ),
        "target-version": _version,
        "time-limit": _seconds,
    }
    fields: dict[str, Any] = {}
    for key, value in table.items():
        if key not in readers:
            raise ConfigError(path, f"unknown key {key!r} in [tool.qlint]; {suggestion(key, readers)}")
        try:
            fields[key.replace("-", "_")] = readers[key](value)
        except ValueError as error:
            raise ConfigError(path, f"tool.qlint.{key}: {error}") from None
    return Config(path, **fields)


def _string(value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError(f"expected a string, not {value!r}")
    return value


def _strings(value: object) -> list[str]:
    if not isinstance(value, list):
        raise ValueError(f"expected a list of strings, not {value!r}")
    return [_string(item) for item in value]


def _table(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"expected a table, not {value!r}")
    return value


def _codes(value: object) -> frozenset[str]:
    return frozenset(code for selector in _strings(value) for code in resolve(selector))


def _flag(value: object) -> object:
    if not isinstance(value, bool):
        raise ValueError("expected true or false")
    return value


def _seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= _DAY:
        raise ValueError(f"expected a number of seconds above 0 and up to {_DAY}, not {value!r}")
    return value


def _level(value: object) -> object:
    if value not in LEVELS:
        raise ValueError(f"unknown level {value!r}; {suggestion(str(value), LEVELS)}")
    return value


def _version(value: object) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(?:py)?3\.?(\d\d?)", _string(value))):
        raise ValueError(f"expected a version such as '3.12' or 'py312', not {value!r}")
    return 3, int(match[1])


def _kinds(value: object, what: str, choices: Collection[str]) -> dict[str, str]:
    names = _dotted_names(value)
    for kind in names.values():
        if kind not in choices:
            raise ValueError(f"unknown {what} {kind!r}; {suggestion(kind, choices)}")
    return names


def _dotted_names(value: object) -> dict[str, str]:
    """TOML reads an unquoted `app.Inbox = ...` as a table within a table."""
    names = {}
    for name, kind in _table(value).items():
        if not all(part.isidentifier() for part in name.split(".")):
            raise ValueError(f"expected a dotted name such as 'app.queues.Inbox', not {name!r}")
        if isinstance(kind, dict):
            names.update({f"{name}.{rest}": inner for rest, inner in _dotted_names(kind).items()})
        else:
            names[name] = _string(kind)
    return names
