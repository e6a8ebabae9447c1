"""Turns a cell of IPython into plain Python."""

from __future__ import annotations

import keyword
import re

from qlint.project.pasted import Unwrapped, is_python, unwrap
from qlint.project.tokens import logical_line_end

_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)")
_MAGICS_THAT_RUN_PYTHON = ("capture", "debug", "prun", "time", "timeit")
_ESCAPED = re.compile(
    r"""(?P<indent>[ \t]*+)(?:
        (?P<target>[\w.,()\[\] ]++=[ \t]*+)?[%!]
      | [?,;/]
      | [\w.*]++\?\??[ \t]*$
    )(?:\\\n|.)*+\n""",
    re.VERBOSE | re.MULTILINE,
)
_COMMAND = re.compile(r"(?P<indent>[ \t]*+)(?P<name>\w++)[ ]++(?![=(\[#\n])(?:\\\n|.)*+\n")
# Those of IPython's magics and aliases that take arguments. None of them needs its `%`.
_AUTOMAGIC = re.compile(
    r"alias|autoawait|autoreload|bookmark|cat|cd|conda|config|cp|debug|echo|edit|env|hist(?:ory)?|less|ll|ls"
    r"|load|(?:re|un)?load_ext|mamba|man|matplotlib|mkdir|more|mv|pdb|pinfo2?|pip|precision|prun|pushd|pycat"
    r"|pylab|reset|rm|rmdir|run|save|set_env|store|sx|system|time|timeit|uv|whos?|xdel|xmode"
)
_TIMING = re.compile(
    r"%?(?P<name>time|timeit|prun)[ \t]++(?:(?:-[nrplsTDv][ \t]*+\S++|--?[a-z-]++)[ \t]++)*+"
)


def python_only(source: str) -> Unwrapped:
    """The cell with IPython's own lines replaced, and every other line where it was."""
    source, margins = unwrap(source)
    magic = _CELL_MAGIC.match(source)
    if magic and magic[1] not in _MAGICS_THAT_RUN_PYTHON:
        return Unwrapped("", {})
    parts, start, number = [], 0, 1
    while start < len(source):
        if line := _ESCAPED.match(source, start) or _automagic(source, start):
            end = line.end()
            part, margin = _in_place_of(line)
            margins[number] = margins.get(number, "") + margin
        else:
            end = logical_line_end(source, start)
            part = source[start:end]
        parts.append(part)
        start, number = end, number + part.count("\n")
    return Unwrapped("".join(parts), margins)


def _automagic(source: str, start: int) -> re.Match[str] | None:
    line = _COMMAND.match(source, start)
    if not line or keyword.iskeyword(line["name"]):
        return None
    # An extension can add any name, which IPython looks for in a cell of one line.
    if not (_AUTOMAGIC.fullmatch(line["name"]) or (start == 0 and len(line[0]) >= len(source.rstrip()))):
        return None
    return None if is_python(source[start : logical_line_end(source, start)].lstrip()) else line


def _in_place_of(line: re.Match[str]) -> tuple[str, str]:
    """The Python that a line of IPython runs, and what was taken from its start."""
    indent, target = line["indent"], line.groupdict().get("target") or ""
    command = line[0][len(indent + target) :]
    if timing := _TIMING.match(command):
        statement = command[timing.end() :]
        if not target and is_python(statement) and not statement.startswith(("#", "\n")):
            return indent + statement, timing[0]
        if timing["name"] == "time" and target and is_python(target + statement):
            return indent + target + " " * timing.end() + statement, ""
    return indent + (f"{target}get_ipython()" if target else "pass") + "\n" * line[0].count("\n"), ""
