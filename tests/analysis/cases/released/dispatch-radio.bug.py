# expect: blocking-queue-in-coroutine
import asyncio
import json
import threading
import time
from queue import Empty, Queue


class Band(Queue):
    def __init__(self, label):
        super().__init__(16)
        self.label = label

    async def listen(self, **options):
        patience = options.get("patience", 1)
        call = self.get(timeout=patience)
        self.task_done()
        return call


class Radio:
    def __init__(self, tape):
        self.tape = tape
        self.bands = {"cabs": Band("cabs"), "vans": Band("vans")}
        self.keyed = threading.Event()
        self.sorter = threading.Thread(target=self._sort, daemon=True)

    def _sort(self):
        if not self.keyed.wait(3):
            return
        for raw in self.tape:
            call = json.loads(raw)
            self.bands[call["band"]].put(call)

    async def hail(self):
        await asyncio.sleep(0.05)
        self.keyed.set()


async def main():
    radio = Radio(['{"band": "cabs", "text": "free at the station"}'])
    radio.sorter.start()
    hail = asyncio.create_task(radio.hail())
    try:
        print(await radio.bands["cabs"].listen(patience=1))
    except Empty:
        raise SystemExit("nobody answered")
    await hail


asyncio.run(main())
