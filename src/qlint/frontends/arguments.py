"""The command line's grammar."""

from __future__ import annotations

import argparse
from functools import partial
from typing import NoReturn

from qlint import __version__
from qlint.catalogue import UnknownRule, resolve
from qlint.findings import LEVELS
from qlint.report import FORMATS
from qlint.report.text import printable

STDIN = "-"

_EPILOG = """\
A RULE is a code (QL301), a code prefix (QL2) or a name (too-few-sentinels).
RULES is a list of them, with commas between.

exit status:
  0  no findings
  1  findings
  2  a usage error, or a file that could not be analysed"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"qlint: {printable(message)}\n")


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Read the arguments, or exit with status 2 and one line."""
    parser = _parser()
    # Before Python 3.12, intermixed parsing loses the `--` that protects a path with a leading dash.
    end_of_flags = argv.index("--") if "--" in argv else len(argv)
    arguments = parser.parse_intermixed_args(argv[:end_of_flags])
    arguments.paths = [*arguments.paths, *argv[end_of_flags + 1 :]]

    if arguments.paths and (arguments.explain or arguments.list_rules or arguments.confirm is not None):
        parser.error("--explain, --list-rules and --confirm take no paths")
    if "" in arguments.paths:
        parser.error("a path is empty")
    if arguments.stdin_filename is not None and not arguments.paths:
        arguments.paths = [STDIN]
    if arguments.stdin_filename is not None and STDIN not in arguments.paths:
        parser.error("--stdin-filename needs `-` among the paths")
    return arguments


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

    add = parser.add_argument_group("linting").add_argument
    add("--format", choices=FORMATS, default="full", help="how to print findings (default: full)")
    add("--select", type=_codes, action="extend", metavar="RULES", help="report only these rules")
    add("--ignore", type=_codes, action="extend", metavar="RULES", help="never report these rules")
    add("--min-level", choices=LEVELS, help="the lowest level to report (default: warning)")
    add("--stdin-filename", metavar="FILE", help="the file that standard input stands for")
    add("--no-cache", action="store_true", help="read and write no cache (this version keeps none)")

    add = parser.add_argument_group("other jobs").add_mutually_exclusive_group().add_argument
    add("--explain", type=_codes, metavar="RULE", help="show a rule's page")
    add("--list-rules", action="store_true", help="list the rules")
    add(
        "--confirm",
        type=_codes,
        nargs="*",
        metavar="RULE",
        help="run qlint's own example programs and show each hazard happening (default: every rule)",
    )
    return parser


def _codes(selectors: str) -> list[str]:
    words = selectors.replace(",", " ").split()
    if not words:
        raise argparse.ArgumentTypeError("no rule given; `qlint --list-rules` lists them")
    try:
        return sorted({code for word in words for code in resolve(word)})
    except UnknownRule as error:
        raise argparse.ArgumentTypeError(str(error)) from None
