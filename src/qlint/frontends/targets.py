"""Turns the paths on the command line into the files to lint."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial

from qlint.filtering.configuration import Configuration
from qlint.frontends.arguments import STDIN
from qlint.project.config import PYPROJECT
from qlint.project.walk import is_source, python_files

_CACHE_FOLDER = ".qlint_cache"


def find_targets(
    arguments: argparse.Namespace,
    configuration: Configuration,
    on_error: Callable[[OSError], None],
    on_all_skipped: Callable[[str], None],
) -> dict[str, bytes | None]:
    """Each file once, by absolute path, with its content if that is not to be read from disk."""
    here = os.getcwd()

    def is_refused(path: str) -> bool:
        return bool(arguments.force_exclude) and configuration.excludes(path, here)

    files: dict[str, bytes | None] = {}
    if STDIN in arguments.paths:
        name = os.path.abspath(arguments.stdin_filename or "<stdin>")
        files[name] = content = sys.stdin.buffer.read()
        if arguments.fix and is_refused(name):  # whoever pipes code through expects it back
            sys.stdout.buffer.write(content)
    for path in named_paths(arguments):
        found = _files_below(path, configuration, on_error) if os.path.isdir(path) else [path]
        if not found and _holds_source(path):
            on_all_skipped(path)
        for file in found:
            files.setdefault(file)
    return {path: content for path, content in files.items() if not is_refused(path)}


def named_paths(arguments: argparse.Namespace) -> list[str]:
    return [os.path.abspath(path) for path in arguments.paths or ["."] if path != STDIN]


def cache_folder(arguments: argparse.Namespace) -> str | None:
    """Where this run keeps its cache, or None if it is to use none."""
    if arguments.no_cache or arguments.fix or arguments.diff or STDIN in arguments.paths:
        return None
    return arguments.cache_dir or os.path.join(_project_folder(), _CACHE_FOLDER)


def _project_folder() -> str:
    here = folder = os.getcwd()
    while not os.path.isfile(os.path.join(folder, PYPROJECT)):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return here
    return folder


def _files_below(folder: str, configuration: Configuration, on_error: Callable[[OSError], None]) -> list[str]:
    exclude = configuration.config(folder).exclude
    skip = partial(exclude.match, below=folder) if exclude else None
    files = python_files(folder, on_error, notebooks=True, skip=skip)
    # A project further down may have excludes of its own.
    excludes = ((file, configuration.config(os.path.dirname(file)).exclude) for file in files)
    return [file for file, globs in excludes if not (globs and globs.match(file, folder))]


def _holds_source(folder: str) -> bool:
    return any(is_source(name) for _, _, names in os.walk(folder) for name in names)
