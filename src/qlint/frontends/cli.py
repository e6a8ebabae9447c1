"""The `qlint` command: picks the job and ends the process tidily."""

from __future__ import annotations

import argparse
import errno
import sys

from qlint.frontends.arguments import configuration_flags, parse_arguments
from qlint.frontends.streams import abandon_streams, prepare_streams
from qlint.report.text import printable

_FAILED = 2
# What a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED = 130
_OUTPUT_CLOSED = 141


def main(argv: list[str] | None = None) -> int:
    prepare_streams()
    try:
        try:
            return _run(parse_arguments(sys.argv[1:] if argv is None else argv))
        finally:  # also after --help, which leaves by SystemExit
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        abandon_streams()
        return _OUTPUT_CLOSED
    except OSError as error:  # such as a full disk; Python's own status, 1, would read as findings
        cause = "standard input or output is closed" if error.errno == errno.EBADF else str(error)
        abandon_streams(f"qlint: {printable(cause)}\n")
        return _FAILED


def _run(arguments: argparse.Namespace) -> int:
    # Each job imports only what it needs, which keeps start-up short.
    if arguments.explain:
        from qlint.frontends.explain import explain

        return explain(arguments.explain)
    if arguments.list_rules:
        from qlint.frontends.explain import list_rules

        return list_rules()
    if arguments.confirm is not None:
        from qlint.catalogue import all_rules
        from qlint.runtime.confirm import confirm

        chosen = {code for codes in arguments.confirm for code in codes}
        return confirm([rule.name for rule in all_rules() if not chosen or rule.code in chosen])
    if arguments.run:
        from qlint.runtime.run import run

        return run(
            arguments.run,
            arguments.timeout,
            python=arguments.python,
            repeat=arguments.repeat or 1,
            as_json=arguments.format == "json",
            output_file=arguments.output_file,
        )
    if arguments.lsp:
        return _serve_editor(arguments)

    from qlint.frontends.check import check

    return check(arguments)


def _serve_editor(arguments: argparse.Namespace) -> int:
    from importlib.util import find_spec

    if not find_spec("pygls"):
        print('qlint: --lsp needs the `lsp` extra: `pip install ".[lsp]"` in a clone', file=sys.stderr)
        return _FAILED

    from qlint.frontends.lsp.server import serve

    return serve(configuration_flags(arguments))
