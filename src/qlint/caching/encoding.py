"""Turns outcomes into JSON's types and back. Reading builds nothing but tuples of the listed kinds."""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import Any

from qlint import findings
from qlint.linting.lint import Outcome

_RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (Outcome, *vars(findings).values())
    if isinstance(kind, type) and issubclass(kind, tuple)
}


def encode(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    parts = [encode(part) for part in value]
    return parts if type(value) is tuple else {type(value).__name__: parts}


def decode(value: Any) -> Any:
    if isinstance(value, dict):
        [(name, parts)] = value.items()
        return _RECORDS[name](*map(decode, parts))
    return tuple(map(decode, value)) if isinstance(value, list) else value


def canonical(value: object) -> bytes:
    """The same bytes in every process, whatever order its sets iterate in."""
    if isinstance(value, bytes):
        return b"%d:%b" % (len(value), value)
    if isinstance(value, tuple | list):
        return b"[%b]" % b",".join(map(canonical, value))
    if isinstance(value, str | int | None):
        return ascii(value).encode()
    if isinstance(value, Mapping):
        return canonical(list(value.items()))
    if isinstance(value, Set):
        return ascii(sorted(value)).encode()
    raise TypeError(f"the cache cannot compare a {type(value).__name__}")
