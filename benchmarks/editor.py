"""Times the language server as an editor meets it: over standard input and output."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.timing import Timer


@contextmanager
def editing(path: Path) -> Iterator[Timer]:
    """Open a file. The timer changes its text, and waits for the findings on that version."""
    command = [sys.executable, "-m", "qlint", "--lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=path.parent) as server:
        uri, text, versions = path.as_uri(), path.read_text(encoding="utf-8"), count(1)

        def edit() -> float:
            version, start = next(versions), time.perf_counter()
            change = {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": f"# edit {version}\n{text}"}],
            }
            _send(server, method="textDocument/didChange", params=change)
            while _receive(server).get("params", {}).get("version") != version:
                pass
            return time.perf_counter() - start

        try:
            _send(server, id=1, method="initialize", params={"capabilities": {}})
            _receive(server)
            document = {"uri": uri, "languageId": "python", "version": 0, "text": text}
            _send(server, method="textDocument/didOpen", params={"textDocument": document})
            edit()  # loads the analyzer and reads the project
            yield edit
        finally:
            server.kill()


def _send(server: subprocess.Popen[bytes], **message: object) -> None:
    assert server.stdin
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.stdin.flush()


def _receive(server: subprocess.Popen[bytes]) -> Any:
    assert server.stdout
    headers = {}
    while line := server.stdout.readline().strip():
        name, _, value = line.partition(b":")
        headers[name] = value
    if not headers:
        sys.exit("the language server stopped")
    return json.loads(server.stdout.read(int(headers[b"Content-Length"])))
