"""The command line's grammar."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from qlint import __version__
from qlint.catalogue import UnknownRule, resolve
from qlint.findings import LEVELS
from qlint.report import FORMATS
from qlint.report.text import printable

if TYPE_CHECKING:
    from qlint.filtering.configuration import Flags

STDIN = "-"

_EPILOG = """\
A RULE is a code (QL301), a code prefix (QL2) or a name (too-few-sentinels).
RULES is a list of them, with commas between.

exit status:
  0  no finding at or above --fail-on
  1  a finding at or above --fail-on
  2  a usage or configuration error, or a file that could not be analysed"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"qlint: {printable(message)}\n")


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Read the arguments, or exit with status 2 and one line."""
    parser = _parser()
    program = None
    if "--run" in argv and "--" not in argv[: argv.index("--run")]:
        end = argv.index("--run") + 1
        argv, program = argv[:end], argv[end:]
    if "--diff" in argv:  # it previews a command that has --fix, as a pre-commit hook's does
        argv = [word for word in argv if word != "--fix"]
    # Before Python 3.12, intermixed parsing loses the `--` that protects a path with a leading dash.
    end_of_flags = argv.index("--") if "--" in argv else len(argv)
    arguments = parser.parse_intermixed_args(argv[:end_of_flags])
    arguments.paths = [*arguments.paths, *argv[end_of_flags + 1 :]]
    arguments.run = program

    other_jobs = (arguments.explain, arguments.list_rules, arguments.lsp, program)
    if arguments.paths and (any(other_jobs) or arguments.confirm is not None):
        parser.error("--explain, --list-rules, --confirm, --run and --lsp take no paths")
    if program in ([], ["-m"]):
        parser.error("--run needs a script, or -m and a module")
    for option in ("timeout", "python", "repeat"):
        if getattr(arguments, option) is not None and program is None:
            parser.error(f"--{option} needs --run after it")
    if program and arguments.format not in ("full", "concise", "json"):
        parser.error(f"--run reports as text or as json, not as {arguments.format}")
    if program and arguments.output_file:
        from qlint.frontends.overwriting import is_precious

        output = arguments.output_file
        if output in map(os.path.abspath, program) or is_precious(output, [*program, 0]):
            parser.error("--output-file would overwrite source, or a file that the program is given")
    if "" in arguments.paths:
        parser.error("a path is empty")
    if arguments.stdin_filename is not None and not arguments.paths:
        arguments.paths = [STDIN]
    if arguments.stdin_filename is not None and STDIN not in arguments.paths:
        parser.error("--stdin-filename needs `-` among the paths")
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        parser.error("--unsafe-fixes needs --fix or --diff")
    if arguments.queue and not arguments.graph:
        parser.error("--queue needs --graph")
    if arguments.fix and STDIN in arguments.paths and len(arguments.paths) > 1:
        parser.error("--fix takes standard input or files, not both")
    return arguments


def configuration_flags(arguments: argparse.Namespace) -> Flags:
    from qlint.filtering.configuration import Flags
    from qlint.project.globs import Globs

    return Flags(
        config=arguments.config,
        select=frozenset(arguments.select) if arguments.select else None,
        ignore=frozenset(arguments.ignore or ()),
        min_level=arguments.min_level,
        fail_on=arguments.fail_on,
        strict=arguments.strict,
        exclude=None if arguments.exclude is None else Globs(os.getcwd(), arguments.exclude),
        baseline=arguments.baseline,
        honour_baseline=not arguments.write_baseline,
    )


def _parser() -> _Parser:
    parser = _Parser(
        prog="qlint",
        usage="qlint [OPTION...] [PATH...]",
        description="Find races, hangs and leaks in Python's queues and worker pools.",
        epilog=_EPILOG,
        allow_abbrev=False,
        # With a fixed width, argparse does not import shutil on every run.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
    )
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a file, a folder, or - for standard input (default: .)"
    )
    parser.add_argument("--version", action="version", version=f"qlint {__version__}")

    add = parser.add_argument_group("rules").add_argument
    add("--config", type=_file, metavar="FILE", help="read [tool.qlint] here, not in pyproject.toml")
    add("--select", type=_codes, action="extend", metavar="RULES", help="report only these rules")
    add("--ignore", type=_codes, action="extend", metavar="RULES", help="never report these rules")
    add("--min-level", choices=LEVELS, help="the lowest level to report (default: warning)")
    add(
        "--strict",
        action="store_const",
        const=True,
        help="warn of the five headline patterns even where they are harmless",
    )

    add = parser.add_argument_group("files").add_argument
    add("--exclude", type=_globs, action="extend", metavar="GLOBS", help="skip these files and folders")
    add("--force-exclude", action="store_true", help="apply the excludes to paths named outright too")
    add("--stdin-filename", metavar="FILE", help="the file that standard input stands for")
    add("--jobs", type=_jobs, metavar="N", help="the most processes to analyse in (default: one a core)")
    add("--no-cache", action="store_true", help="read and write no cache")
    add("--cache-dir", type=_file, metavar="DIR", help="keep the cache here (default: .qlint_cache)")

    add = parser.add_argument_group("results").add_argument
    add("--format", choices=FORMATS, default="full", help="how to print findings (default: full)")
    add("--output-file", type=_file, metavar="FILE", help="write findings here, not to standard output")
    add("--fail-on", choices=LEVELS, help="the lowest level that fails the run (default: warning)")
    add("--exit-zero", action="store_true", help="let no finding fail the run")
    add("--baseline", type=_file, metavar="FILE", help="report only findings that this file lacks")

    jobs = parser.add_argument_group("other jobs")
    add = jobs.add_mutually_exclusive_group().add_argument
    add("--fix", action="store_true", help="apply the safe fixes, and report what is left")
    add("--diff", action="store_true", help="show what --fix would change, and change nothing")
    add("--graph", action="store_true", help="draw the producers, queues and workers as Mermaid")
    add("--write-baseline", type=_file, metavar="FILE", help="record today's findings as accepted")
    add("--explain", type=_codes, metavar="RULE", help="show a rule's page")
    add("--list-rules", action="store_true", help="list the rules")
    add(
        "--confirm",
        type=_codes,
        nargs="*",
        metavar="RULE",
        help="run qlint's own example programs and show each hazard happening (default: every rule)",
    )
    add("--lsp", action="store_true", help="serve an editor over standard input and output")
    add(
        "--run",
        action="store_true",
        help="run the SCRIPT [ARG...] or -m MODULE [ARG...] that follows; if it hangs, say where and why",
    )
    jobs.add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff: unsafe fixes too")
    jobs.add_argument(
        "--queue", action="append", metavar="NAME", help="with --graph: only this queue, by name or FILE:LINE"
    )
    jobs.add_argument("--timeout", type=_seconds, metavar="S", help="before --run: stop after S seconds")
    jobs.add_argument("--python", metavar="PATH", help="before --run: the Python to run the program with")
    jobs.add_argument(
        "--repeat", type=_jobs, metavar="N", help="before --run: run it until it hangs, N times at most"
    )
    return parser


def _file(path: str) -> str:
    if not path:
        raise argparse.ArgumentTypeError("the path is empty")
    return os.path.abspath(path)


def _globs(patterns: str) -> list[str]:
    return [pattern.strip() for pattern in patterns.split(",") if pattern.strip()]


def _jobs(number: str) -> int:
    if not number.isdecimal() or int(number) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {number!r}")
    return int(number)


def _seconds(number: str) -> float:
    with suppress(ValueError):
        if 0 < float(number) < float("inf"):
            return float(number)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {number!r}")


def _codes(selectors: str) -> list[str]:
    words = selectors.replace(",", " ").split()
    if not words:
        raise argparse.ArgumentTypeError("no rule given; `qlint --list-rules` lists them")
    try:
        return sorted({code for word in words for code in resolve(word)})
    except UnknownRule as error:
        raise argparse.ArgumentTypeError(str(error)) from None
