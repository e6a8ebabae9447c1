"""What `--fix` would change, as a unified diff."""

from __future__ import annotations

import io
import os
import re
from difflib import diff_bytes, unified_diff

from qlint.report.text import display_path, printable

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def diff(path: str, before: bytes, after: bytes) -> bytes:
    """The file's own bytes, so that `patch -p0` can apply it."""
    # Neither `git apply` nor `patch` writes through a symbolic link.
    name = os.fsencode(printable(display_path(os.path.realpath(path))))
    name += b"\t" if b" " in name else b""  # or `patch` ends the name at the space
    old, new = (io.BytesIO(content).readlines() for content in (before, after))
    lines = diff_bytes(unified_diff, old, new, name, name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)


def defused(patch: bytes) -> bytes:
    """With escapes for whatever a terminal or a CI runner would obey. Ordinary code stays as it is."""
    text = patch.decode("utf-8", "surrogateescape")
    text = re.sub(r"[^\n\t\f\r\udc80-\udcff]+|\r(?!\n)", lambda match: printable(match[0]), text)
    return re.sub(r"(?m)^(\s*):(?=:\w)", r"\1\\x3a", text).encode("utf-8", "surrogateescape")
