"""The command line's view of the catalogue: `--explain` and `--list-rules`."""

from __future__ import annotations

import sys

from qlint.catalogue import all_rules, page


def explain(codes: list[str]) -> int:
    """Print the rules' pages: laid out on a terminal, as Markdown elsewhere."""
    pages = "\n".join(page(code) for code in codes)
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(pages, code_theme="ansi_dark"))
    else:
        sys.stdout.write(pages)
    return 0


def list_rules() -> int:
    width = max(len(rule.name) for rule in all_rules())
    for rule in all_rules():
        print(f"{rule.code}  {rule.name:{width}}  {rule.summary}")
    return 0
