# expect: self-join
import asyncio
import threading


class AsyncHub:
    def __init__(self):
        self.lights = {}
        self.listeners = []

    async def switch(self, name, on):
        await asyncio.sleep(0.005)
        self.lights[name] = on

    async def poll_sensors(self):
        await asyncio.sleep(0.005)
        for listener in self.listeners:
            listener("porch")


class Hub:
    """The blocking face of AsyncHub, which runs on a private event loop."""

    def __init__(self):
        self._hub = AsyncHub()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exc_info):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def on_motion(self, callback):
        self._hub.listeners.append(callback)
        return callback

    def switch(self, name, on):
        self._run(self._hub.switch(name, on))

    def poll_sensors(self):
        self._run(self._hub.poll_sensors())

    def is_on(self, name):
        return self._hub.lights.get(name, False)


def main():
    with Hub() as hub:

        @hub.on_motion
        def light_the_way(place):
            hub.switch(place, True)

        hub.switch("porch", False)
        hub.poll_sensors()
    assert hub.is_on("porch")


if __name__ == "__main__":
    main()
