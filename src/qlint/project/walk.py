"""Lists the Python files below a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

_SUFFIXES = (".py", ".pyw")
_WITH_NOTEBOOKS = (*_SUFFIXES, ".ipynb")
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_INSTALLED = "site-packages"
_GIT_NAMES = (".git", ".gitignore")


def is_source(path: str) -> bool:
    return path.lower().endswith(_WITH_NOTEBOOKS)


def python_files(
    folder: str,
    on_error: Callable[[OSError], None] | None = None,
    *,
    notebooks: bool = False,
    skip: Callable[[str], bool] | None = None,
) -> list[str]:
    """Absolute paths, sorted, without what git ignores, virtual environments and hidden folders.

    A folder that cannot be listed is passed over, and reported to `on_error`. A folder that `skip`
    picks is not entered.
    """
    folder = os.path.abspath(folder)
    suffixes = _WITH_NOTEBOOKS if notebooks else _SUFFIXES
    if not _is_in_repository(folder):
        return _files(folder, suffixes, False, on_error, skip)
    # Where the ignore files above it cover the whole folder, whoever names it means it all the same.
    return _files(folder, suffixes, True, on_error, skip) or _files(folder, suffixes, False, None, skip)


def _files(
    folder: str,
    suffixes: tuple[str, ...],
    in_repository: bool,
    on_error: Callable[[OSError], None] | None,
    skip: Callable[[str], bool] | None,
) -> list[str]:
    listed = None if in_repository else _entries_outside_git(folder, skip)
    paths, plain_files = listed or (list(_entries(folder, in_repository, on_error, skip)), set())
    markers = tuple(os.sep + marker for marker in _ENVIRONMENT_MARKERS)
    roots = {os.path.dirname(path) for path in paths if path.endswith(markers)} - {folder}
    environments = tuple(root + os.sep for root in roots)
    return sorted(
        path
        for path in paths
        if path.lower().endswith(suffixes)
        and not path.startswith(environments)
        # isfile() leaves out broken links, and pipes, which would block a reader.
        and (path in plain_files or os.path.isfile(path))
    )


def _entries_outside_git(
    folder: str, skip: Callable[[str], bool] | None
) -> tuple[list[str], set[str]] | None:
    """The same entries four times as fast, and which are plain files. None where it takes the full walker."""
    paths, plain_files, folders = [], set(), [folder]
    try:
        for parent in folders:
            for entry in list(os.scandir(parent)):
                name, path = entry.name, entry.path
                if name in _GIT_NAMES or not name.isascii():
                    return None
                if name[0] == "." or (skip and skip(path)):
                    continue
                paths.append(path)
                if entry.is_file(follow_symlinks=False):
                    plain_files.add(path)
                elif entry.is_dir(follow_symlinks=False) and name != _INSTALLED:
                    folders.append(path)
    except OSError:
        return None
    return paths, plain_files


def _entries(
    folder: str,
    in_repository: bool,
    on_error: Callable[[OSError], None] | None,
    skip: Callable[[str], bool] | None,
) -> Iterator[str]:
    import rignore

    # As in git, the ignore files above a folder count only up to the root of its repository.
    walker = rignore.walk(
        folder,  # type: ignore[arg-type]  # a str is accepted
        read_parents_ignores=in_repository,
        require_git=in_repository,
        read_ignore_files=False,
        read_global_git_ignore=False,  # one user's settings must not change a project's findings
        overrides=[f"!{_INSTALLED}/"],  # spares the walk through most of an environment
        should_exclude_entry=(lambda path: skip(os.fspath(path))) if skip else None,
    )
    while True:  # the walker carries on after an error
        try:
            yield from map(os.fspath, walker)
            return
        except ValueError:  # a name that is not UTF-8, which rignore cannot hand over
            continue
        except OSError as error:
            if on_error:
                on_error(error)


def _is_in_repository(folder: str) -> bool:
    # An environment's own .gitignore holds `*`, which would hide a package that was named outright.
    while not any(os.path.exists(os.path.join(folder, marker)) for marker in _ENVIRONMENT_MARKERS):
        if os.path.exists(os.path.join(folder, ".git")):
            return True
        folder, name = os.path.split(folder)
        if not name:
            break
    return False
