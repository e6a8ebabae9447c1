"""Show that `async for update in job` is not woken when gradio-client receives an update.

An idle loop sees the update only when the iterator's own half-second timeout wakes it. The control
keeps the loop awake with a timer. The app is a local mock whose outputs are the times it sent them.

Needs `pip install gradio-client==2.7.2`. Exits 0 only if the bug shows.
"""

import asyncio
import json
import os
import statistics
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LIMIT = 20
UPDATES = 6
CONFIG = {
    "version": "5.0.0",  # For an old or missing version, the client asks a public service about the API.
    "protocol": "sse_v1",
    "connect_heartbeat": False,
    "components": [{"id": 1, "type": "number"}],
    "dependencies": [{"id": 0, "api_name": "clock", "inputs": [], "outputs": [1], "backend_fn": True}],
}
seen = threading.Semaphore(0)


class App(BaseHTTPRequestHandler):
    def reply(self, body=None):
        self.send_response(200)
        self.end_headers()
        if body:
            self.wfile.write(json.dumps(body).encode())

    def send_event(self, kind):
        event = {"msg": kind, "event_id": "job", "success": True, "output": {"data": [time.monotonic()]}}
        self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.reply({"event_id": "job"})

    def do_GET(self):
        if self.path.startswith("/config"):
            self.reply(CONFIG)
        elif self.path.startswith("/info"):
            self.reply({"named_endpoints": {}, "unnamed_endpoints": {}})
        else:
            self.reply()
            for _ in range(UPDATES):
                time.sleep(0.05)
                self.send_event("process_generating")
                seen.acquire(timeout=2)  # So each update comes early in the reader's half-second wait.
            self.send_event("process_completed")

    def log_message(self, *args):
        pass


async def tick():
    while True:
        await asyncio.sleep(0.005)


async def attempt(label, client, keep_awake):
    """Return the median time from the app's sending an update to the reader's seeing it."""
    ticker = asyncio.create_task(tick()) if keep_awake else None
    delays = []
    async for update in client.submit(fn_index=0):
        if update.type == "output" and not update.final:
            delays.append(time.monotonic() - update.outputs)
            seen.release()
    if ticker:
        ticker.cancel()
    median = statistics.median(delays)
    print(f"{label}: {len(delays)} updates, median delay {median * 1000:.0f} ms")
    return median


async def main():
    # Telemetry needs both the variable and the argument to be off, and the hub reads these on import.
    os.environ.update(
        GRADIO_ANALYTICS_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_OFFLINE="1", no_proxy="*"
    )
    from gradio_client import Client

    server = ThreadingHTTPServer(("127.0.0.1", 0), App)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    client = Client(url, token=False, verbose=False, download_files=False, analytics_enabled=False)
    control = await attempt("control, loop kept awake", client, keep_awake=True)
    faulty = await attempt("idle loop", client, keep_awake=False)
    return control < 0.15 and faulty > 0.3


if __name__ == "__main__":
    confirmed = asyncio.run(asyncio.wait_for(main(), LIMIT))
    print("confirmed" if confirmed else "not confirmed")
    sys.exit(0 if confirmed else 1)
