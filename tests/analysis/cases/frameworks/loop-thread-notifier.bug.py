# expect: asyncio-queue-across-threads
import asyncio
import time
from threading import Event, Thread


class Notifier:
    def __init__(self):
        self.delivered = []
        self._ready = Event()
        self._outbox = asyncio.Queue(16)
        self._thread = Thread(target=asyncio.run, args=(self._serve(),))
        self._thread.start()
        self._ready.wait()

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        self._ready.set()
        while (text := await self._outbox.get()) is not None:
            self.delivered.append(text)

    def send(self, text):
        self._outbox.put_nowait(text)

    def close(self):
        self.send(None)
        self._thread.join()


notifier = Notifier()
time.sleep(0.1)
notifier.send("deployed")
notifier.close()
assert notifier.delivered == ["deployed"]
