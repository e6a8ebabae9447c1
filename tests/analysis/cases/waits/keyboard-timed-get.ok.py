# expect: nothing
import asyncio
import queue
import threading
import time


class Keyboard:
    def __init__(self):
        self._keys = queue.Queue(32)

    def start(self):
        threading.Thread(target=self._scan, daemon=True).start()

    def _scan(self):
        time.sleep(0.2)
        self._keys.put("q")

    async def next_key(self, timeout):
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(None, self._keys.get, True, timeout)
        except queue.Empty:
            return None


async def main():
    keyboard = Keyboard()
    keyboard.start()
    while await keyboard.next_key(0.05) != "q":
        print("redraw")


asyncio.run(main())
