"""The `qlint` command: picks the job and ends the process tidily."""

from __future__ import annotations

import argparse
import io
import os
import sys

from qlint.frontends.arguments import configuration_flags, parse_arguments
from qlint.report.text import printable

_FAILED = 2
# What a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED = 130
_OUTPUT_CLOSED = 141


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the user's text may not fit its encoding
    try:
        status = _run(parse_arguments(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _OUTPUT_CLOSED
    except OSError as error:  # such as a full disk; Python's own status, 1, would read as findings
        _discard_output()
        print(f"qlint: {printable(str(error))}", file=sys.stderr)
        return _FAILED
    return status


def _discard_output() -> None:
    """Python flushes again on its way out, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
