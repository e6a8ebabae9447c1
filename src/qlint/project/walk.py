"""Lists the Python files below a folder."""

from __future__ import annotations

import os

import rignore

_SUFFIXES = (".py", ".pyw")
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


def python_files(folder: str) -> list[str]:
    """Absolute paths, sorted, without what git ignores, virtual environments and hidden folders."""
    folder = os.path.abspath(folder)
    # As in git, the ignore files above a folder count only up to the root of its repository.
    in_repository = _is_in_repository(folder)
    entries = rignore.walk(
        folder,  # type: ignore[arg-type]  # a str is accepted
        read_parents_ignores=in_repository,
        require_git=in_repository,
        read_ignore_files=False,
        read_global_git_ignore=False,  # one user's settings must not change a project's findings
        should_exclude_entry=_is_environment,
    )
    paths = map(os.fspath, entries)
    # isfile() leaves out broken links, and pipes, which would block a reader.
    return sorted(path for path in paths if path.endswith(_SUFFIXES) and os.path.isfile(path))


def _is_environment(entry: str | os.PathLike[str]) -> bool:
    path = os.fspath(entry)
    if path.endswith(_SUFFIXES) or not os.path.isdir(path):
        return False
    return any(os.path.exists(os.path.join(path, marker)) for marker in _ENVIRONMENT_MARKERS)


def _is_in_repository(folder: str) -> bool:
    # An environment's own .gitignore holds `*`, which would hide a package that was named outright.
    while not _is_environment(folder):
        if os.path.exists(os.path.join(folder, ".git")):
            return True
        folder, name = os.path.split(folder)
        if not name:
            break
    return False
