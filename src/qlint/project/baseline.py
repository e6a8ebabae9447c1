"""The baseline file. docs/baseline.md defines the format, and every release must read all earlier ones."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from qlint.findings import Signature
from qlint.project.config import ConfigError

VERSION = 1
Baseline = Mapping[str, Sequence[Signature]]  # by absolute path, with a signature for each finding

_FIELDS = {"path": str, "code": str, "scope": str, "statement": str, "count": int}
_MOST_REPEATS = 100_000


def identity(path: str) -> str:
    """The same for a file whichever links its folder is reached through."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def read_baseline(path: str) -> Baseline:
    if not os.path.isfile(path):
        raise ConfigError(path, "no such baseline file; `qlint --write-baseline FILE` makes one")
    baseline: dict[str, list[Signature]] = {}
    for entry in _entries(path):
        file = _file_named(entry["path"], os.path.dirname(path))
        signature = Signature(entry["code"], entry["scope"], entry["statement"])
        baseline.setdefault(file, []).extend([signature] * entry["count"])
    return baseline


def write_baseline(path: str, baseline: Baseline) -> None:
    counts = Counter(
        (_name_of(file, os.path.dirname(path)), *signature)
        for file, signatures in baseline.items()
        for signature in signatures
    )
    # An entry to a line, so that a diff shows one line for each finding.
    rows = ",".join(
        "\n    " + json.dumps(dict(zip(_FIELDS, (*entry, count), strict=True)))
        for entry, count in sorted(counts.items())
    )
    try:
        _replace(os.path.realpath(path), f'{{\n  "version": {VERSION},\n  "findings": [{rows}\n  ]\n}}\n')
    except OSError as error:
        raise ConfigError(path, f"cannot write the baseline: {error.strerror}") from None


def _file_named(name: str, folder: str) -> str:
    """`..` leaves the real folder, unless the file is only found by leaving the link to it."""
    real, linked = (
        os.path.normpath(os.path.join(start, name)) for start in (os.path.realpath(folder), folder)
    )
    return linked if os.path.exists(linked) and not os.path.exists(real) else real


def _name_of(file: str, folder: str) -> str:
    """Links inside the tree are in every checkout, and stay in the name. Those that lead to it do not."""
    real = os.path.realpath(folder)
    start = next((start for start in (folder, real) if file.startswith(os.path.join(start, ""))), None)
    name = os.path.relpath(file, start) if start else os.path.relpath(identity(file), real)
    return name.replace(os.sep, "/")


def _entries(path: str) -> list[dict[str, Any]]:
    try:
        with open(path, "rb") as file:
            document = json.load(file)
    except OSError as error:
        raise ConfigError(path, f"cannot read the baseline: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise _damaged(path, str(error)) from None

    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged(path, "it has no version")
    if version > VERSION:
        raise ConfigError(path, f"baseline version {version} is newer than this qlint reads; upgrade qlint")
    entries = document.get("findings")
    if not isinstance(entries, list):
        raise _damaged(path, "it has no list of findings")
    for number, entry in enumerate(entries, 1):
        for field, kind in _FIELDS.items():
            if not isinstance(entry, dict) or type(entry.get(field)) is not kind:
                raise _damaged(path, f"entry {number} has no valid {field!r}")
        if not _is_path(entry["path"]):
            raise _damaged(path, f"entry {number} has no valid 'path'")
        if not 0 < entry["count"] <= _MOST_REPEATS:
            raise _damaged(path, f"entry {number} has no valid 'count'")
    return entries


def _is_path(name: str) -> bool:
    with suppress(UnicodeError):
        return b"\0" not in os.fsencode(name)
    return False


def _damaged(path: str, cause: str) -> ConfigError:
    return ConfigError(path, f"damaged baseline ({cause}); restore it, or delete it and write a new one")


def _replace(path: str, text: str) -> None:
    """A run that is killed, or meets a full disk, leaves the old file whole."""
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "w", encoding="ascii", newline="\n") as file:
            file.write(text)
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
