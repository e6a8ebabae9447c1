"""Two programs that differ in one place: one is harmless, and the other is reported."""

import textwrap
from typing import NamedTuple

from linting import lint_files

HEAD = "import asyncio, itertools, json, multiprocessing, queue, threading, time\n"


class Pair(NamedTuple):
    """`program` passes with `harmless` in place of `HERE`, and gets `code` with `harmful`."""

    code: str
    harmless: str
    harmful: str
    program: str
    is_packaged: bool = True

    def check(self, folder):
        def codes(name, choice):
            files = {"app/main.py": HEAD + textwrap.dedent(self.program).replace("HERE", choice)}
            marker = {"app/__init__.py": ""} if self.is_packaged else {}
            return {finding.code for finding in lint_files(folder / name, files | marker)}

        found = codes("harmless", self.harmless), codes("harmful", self.harmful)
        assert found == (set(), {self.code}), found
