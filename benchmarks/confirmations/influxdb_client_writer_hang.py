"""Show that leaving a `MultiprocessingWriter` block waits for ever once a write has raised.

The server is a local mock that refuses writes to one bucket. Writes are synchronous: in the
default batching mode a refusal goes to a callback and does not raise.

Needs Linux and `pip install influxdb-client==1.50.0`. Exits 0 only if the bug shows.
"""

import multiprocessing
import os
import sys
import tempfile
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

from influxdb_client.client.util.multiprocessing_helper import MultiprocessingWriter
from influxdb_client.client.write_api import SYNCHRONOUS

LIMIT = 10
answers = []


class Database(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        status = 404 if "bucket=missing" in self.path else 204
        answers.append(status)
        self.send_response(status)
        self.end_headers()

    def log_message(self, *args):
        pass


def attempt(label, url, bucket):
    """Write one point in a thread, and return how that ended, the answers and the writer's exit code."""
    answers.clear()
    writer = MultiprocessingWriter(url=url, token="unused", org="local", write_options=SYNCHRONOUS)

    def write():
        with writer:
            writer.write(bucket=bucket, record="room temperature=21")

    user = threading.Thread(target=write, daemon=True)
    user.start()
    user.join(LIMIT)
    ending, detail = "returned", ""
    if user.is_alive():
        calls = [frame.name for frame in traceback.extract_stack(sys._current_frames()[user.ident])]
        # The queue is a manager's proxy, so its join() waits in _callmethod().
        ending = "stuck" if {"__exit__", "join", "_callmethod"} <= set(calls) else "slow"
        detail = f" after {LIMIT} s in {' > '.join(calls[4:8])}"
    print(f"{label}: server answered {answers}, writer's exit code {writer.exitcode}, {ending}{detail}")
    return ending, list(answers), writer.exitcode


def main():
    server = HTTPServer(("127.0.0.1", 0), Database)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    try:
        endings = [
            attempt("control, write accepted", url, "present"),
            attempt("write refused", url, "missing"),
        ]
    finally:
        # Killing the manager breaks the pipe under the stuck thread and the writer's finaliser.
        threading.excepthook = sys.unraisablehook = lambda failure: None
        for child in multiprocessing.active_children():
            child.kill()
            child.join()
    return endings == [("returned", [204], 0), ("stuck", [404], 1)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = scratch  # A manager that is killed leaves its socket behind.
        confirmed = main()
    print("confirmed" if confirmed else "not confirmed", flush=True)
    os._exit(0 if confirmed else 1)  # The writer's finaliser would try the queue again.
