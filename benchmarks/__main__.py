"""Prints the table of docs/speed.md: python -m benchmarks [ROW...]"""

from __future__ import annotations

import argparse
import compileall
import os
import platform
import tempfile
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import qlint
from benchmarks.rows import ROWS, Line

_TOOLS = ("queue-lint", "libcst", "ruff", "flake8", "pylint", "pygls")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure qlint's speed.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all)")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := set(names).difference(ROWS):
        parser.error(f"unknown row {min(unknown)!r}; choose from {', '.join(ROWS)}")
    try:
        tools = ", ".join(f"{tool} {version(tool)}" for tool in _TOOLS)
    except PackageNotFoundError as error:
        parser.error(f'{error.name} is missing: pip install -e ".[dev]" pylint')

    # pip compiles what it installs, but not an editable checkout.
    compileall.compile_dir(Path(qlint.__file__).parent, quiet=2)
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, {tools}\n")
    _print_row(field.capitalize() for field in Line._fields)
    _print_row("---" for _ in Line._fields)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for line in ROWS[name](Path(scratch)):
                _print_row(line)


def _print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


main()
