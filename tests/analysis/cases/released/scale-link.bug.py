# expect: self-join
import asyncio
import sys
import threading


class Radio:
    def __init__(self, on_lost=None):
        self._on_lost = on_lost

    async def attach(self):
        asyncio.get_running_loop().call_later(0.2, self._signal_faded)

    async def detach(self):
        await asyncio.sleep(0)

    def _signal_faded(self):
        if self._on_lost:
            self._on_lost(self)


class Link:
    def __init__(self, **options):
        self._loop = asyncio.new_event_loop()
        self._runner = threading.Thread(target=self._spin, daemon=True)
        self._runner.start()
        self.radio = Radio(**options)

    def _spin(self):
        try:
            self._loop.run_forever()
        finally:
            self._loop.close()

    def launch(self, coro):
        return asyncio.run_coroutine_threadsafe(coro, self._loop)

    def complete(self, coro, limit=None):
        pending = self.launch(coro)
        return pending.result(limit)

    def attach(self):
        self.complete(self.radio.attach())

    def detach(self):
        self.complete(self.radio.detach())

    async def _halt(self):
        self._loop.stop()

    def release(self):
        self.launch(self._halt())
        self._runner.join()


class Scale:
    def __init__(self):
        self.offline = threading.Event()
        self.link = self.pair_up()

    def pair_up(self):
        link = Link(on_lost=lambda _: self.power_off())
        link.attach()
        return link

    def power_off(self):
        if self.link:
            self.link.detach()
            self.link.release()
            self.link = None
        self.offline.set()


if __name__ == "__main__":
    sys.exit(0 if Scale().offline.wait(2) else 1)
