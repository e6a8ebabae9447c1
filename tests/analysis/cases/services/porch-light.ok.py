# expect: nothing
import asyncio
import threading


class Hub:
    def __init__(self):
        self.lights = {}
        self.listeners = []

    async def switch(self, name, on):
        await asyncio.sleep(0.005)
        self.lights[name] = on

    async def ring_doorbell(self):
        await asyncio.sleep(0.005)
        for listener in self.listeners:
            await asyncio.to_thread(listener, "front door")


class Home:
    """A blocking interface to the hub, for scripts."""

    def __init__(self):
        self._hub = Hub()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exc_info):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def on_doorbell(self, listener):
        self._hub.listeners.append(listener)

    def switch(self, name, on):
        self._call(self._hub.switch(name, on))

    def test_doorbell(self):
        self._call(self._hub.ring_doorbell())

    def is_on(self, name):
        return self._hub.lights.get(name, False)


def main():
    with Home() as home:

        def welcome(door):
            print("someone is at the", door)
            home.switch("porch", True)

        home.switch("porch", False)
        home.on_doorbell(welcome)
        home.test_doorbell()
        assert home.is_on("porch")


if __name__ == "__main__":
    main()
