# expect: nothing
import asyncio
import pathlib
import tempfile
import threading
from watchdog import events, observers


class InboxHandler(events.FileSystemEventHandler):
    def __init__(self, loop, arrivals):
        self.loop = loop
        self.arrivals = arrivals

    def on_created(self, event):
        asyncio.run_coroutine_threadsafe(self.arrivals.put(event.src_path), self.loop)


async def first_arrival(folder):
    loop = asyncio.get_running_loop()
    arrivals = asyncio.Queue(100)
    observer = observers.Observer()
    observer.schedule(InboxHandler(loop, arrivals), folder)
    observer.start()
    threading.Timer(0.2, pathlib.Path(folder, "scan.pdf").touch).start()
    try:
        return await arrivals.get()
    finally:
        observer.stop()
        await asyncio.to_thread(observer.join)


with tempfile.TemporaryDirectory() as folder:
    assert asyncio.run(first_arrival(folder)).endswith("scan.pdf")
