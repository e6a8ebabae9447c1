"""The rows of the table. Each gets an empty scratch folder."""

from __future__ import annotations

import shutil
import timeit
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import programs
from benchmarks.editor import editing
from benchmarks.packages import PINS, unpack
from benchmarks.timing import Comparison, Timer, compare, run, timer

_FIVE = ("dramatiq", "paramiko", "rq", "s3transfer", "watchdog")
_TWO = ("dramatiq", "s3transfer")
_MIDDLING = ("redis", "debugpy", "django")  # the nearest to 100,000 lines
_LARGE_PROJECT = "ansible-core"
_PLAIN_FILES = ("ansible/constants.py", "ansible/context.py", "ansible/playbook/task.py")
_COMMITTED = "ansible/executor/task_queue_manager.py"
_EDITED = ("s3transfer", "s3transfer/processpool.py")
_QLINT = ("qlint", "--format", "concise")


class Line(NamedTuple):
    work: str
    measured: str
    reference: str = ""
    ratio: str = ""
    target: str = ""


def cold(scratch: Path) -> Iterator[Line]:
    result = compare(_uncached(scratch, *_folders(PINS)), _ruff(scratch), 3)
    yield _line("the 30 packages, no cache", result, "ruff", 3)


def project(scratch: Path) -> Iterator[Line]:
    for name in _MIDDLING:
        result = compare(_uncached(scratch, unpack(name)), _flake8(scratch, [name], has_plugin=False), 1)
        yield _line(f"{name}, no cache", result, "flake8", 0.1)


def warm(scratch: Path) -> Iterator[Line]:
    name, edited = _EDITED
    copy = _copy(name, scratch)
    cached = timer(*_QLINT, *_folders(PINS.keys() - {name}), copy, cwd=scratch)
    cached()
    yield _line("the 30 packages, warm cache", compare(cached, _ruff(scratch), 3), "ruff", 0.15)
    result = compare(_after_edit(copy / edited, cached), _ruff(scratch), 3)
    yield _line("the same, after one file with queues changed", result, "ruff", 0.35)


def commit(scratch: Path) -> Iterator[Line]:
    project = _copy(_LARGE_PROJECT, scratch)
    (project / "pyproject.toml").touch()
    hook = partial(timer, *_QLINT, "--force-exclude", cwd=project)
    result = compare(hook(*_PLAIN_FILES), timer("python", "-c", "pass", cwd=scratch), 15)
    yield _line("a commit of files with no concurrency code", result, "`python -c pass`", 7)

    parser = timer("python", "-c", "import libcst", cwd=scratch)
    hook(_COMMITTED)()
    for state, lint in (
        ("warm cache", _after_edit(project / _COMMITTED, hook(_COMMITTED))),
        ("no cache", hook("--no-cache", _COMMITTED)),
    ):
        work = f"a commit of one 500-line file with queues, {state}"
        yield _line(work, compare(lint, parser, 7), "`import libcst`", 2)


def flake8(scratch: Path) -> Iterator[Line]:
    with_plugin, without = (_flake8(scratch, _FIVE, has_plugin=choice) for choice in (True, False))
    yield _line("flake8 with the plugin, on five packages", compare(with_plugin, without, 3), "without", 1.15)


def others(scratch: Path) -> Iterator[Line]:
    folders = _folders(_TWO)
    tools = {
        "ruff": _ruff(scratch, _TWO),
        "flake8": _flake8(scratch, _TWO, has_plugin=False),
        "pylint": timer(
            "pylint", "--exit-zero", "--persistent=n", "--recursive=y", "-j0", *folders, cwd=scratch
        ),
    }
    for tool, other in tools.items():
        yield _line("two small packages, no cache", compare(_uncached(scratch, *folders), other, 1), tool)


def editor(scratch: Path) -> Iterator[Line]:
    import libcst

    path = unpack(_EDITED[0]) / _EDITED[1]
    parse = partial(libcst.parse_module, path.read_text(encoding="utf-8"))
    with editing(path) as edit:
        result = compare(edit, lambda: timeit.timeit(parse, number=1), 9)
    yield _line("the editor, from an edit in a 1,000-line file to its findings", result, "libcst's parse", 5)


def scaling(scratch: Path) -> Iterator[Line]:
    shapes: dict[str, Callable[[int], list[str]]] = {
        "files": lambda factor: [programs.with_queues(1)] * 50 * factor,
        "queues in one file": lambda factor: [programs.with_queues(20 * factor)],
        "workers in one file": lambda factor: [programs.with_workers(20 * factor)],
        "branches in one file": lambda factor: [programs.with_branches(50 * factor)],
    }
    for shape, sources in shapes.items():
        large, small = (_written(scratch / f"{shape} {factor}", sources(factor)) for factor in (10, 1))
        result = compare(_uncached(scratch, large), _uncached(scratch, small), 1)
        yield _line(f"ten times the {shape}", result, "a tenth", 12)


def memory(scratch: Path) -> Iterator[Line]:
    usage = run(*_QLINT, *_folders(PINS), cwd=scratch)
    yield Line("peak memory of any process on the 30 packages", f"{usage.megabytes:.0f} MB", target="400 MB")


ROWS = {row.__name__: row for row in (cold, project, warm, commit, flake8, editor, scaling, memory, others)}


def _line(work: str, result: Comparison, reference: str, target: float | None = None) -> Line:
    return Line(
        work,
        f"{result.seconds:.3f} s",
        f"{reference}: {result.reference:.3f} s",
        f"{result.ratio:.2f}x",
        f"{target}x" if target else "",
    )


def _folders(names: Iterable[str]) -> list[Path]:
    return [unpack(name) for name in sorted(names)]


def _uncached(scratch: Path, *paths: Path) -> Timer:
    return timer(*_QLINT, "--no-cache", *paths, cwd=scratch)


def _ruff(scratch: Path, names: Iterable[str] = PINS) -> Timer:
    flags = ("--isolated", "--no-cache", "--quiet", "--output-format", "concise")
    return timer("ruff", "check", *flags, *_folders(names), cwd=scratch)


def _flake8(scratch: Path, names: Iterable[str], *, has_plugin: bool) -> Timer:
    # flake8 runs a plugin even when it is deselected, so its entry point has to be hidden.
    hidden = None if has_plugin else "qlint.frontends.flake8:Plugin"
    program = (
        "import sys; from flake8.main.cli import main; from flake8.plugins import finder;"
        "find = finder.find_plugins;"
        f"finder.find_plugins = lambda *args: [p for p in find(*args) if p.entry_point.value != {hidden!r}];"
        "sys.exit(main())"
    )
    return timer("python", "-c", program, "--isolated", *_folders(names), cwd=scratch)


def _copy(name: str, scratch: Path) -> Path:
    return Path(shutil.copytree(unpack(name), scratch / name))


def _written(folder: Path, sources: list[str]) -> Path:
    folder.mkdir()
    for number, source in enumerate(sources):
        (folder / f"module{number}.py").write_text(source, encoding="utf-8")
    return folder


def _after_edit(path: Path, lint: Timer) -> Timer:
    def edit_and_lint() -> float:
        path.write_bytes(b"# edited\n" + path.read_bytes())
        return lint()

    return edit_and_lint
