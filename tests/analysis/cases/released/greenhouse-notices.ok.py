# expect: nothing
import asyncio
import inspect
import threading


class SideLoop:
    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        return self

    def __exit__(self, *details):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def finish(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()


class Switchboard:
    def __init__(self):
        self.notices = None
        self._home_loop = None
        self._home_thread = None
        self._actions = {}

    def open(self):
        self.notices = asyncio.Queue()
        self._home_loop = asyncio.get_running_loop()
        self._home_thread = threading.get_ident()

    def bind(self, name, action):
        self._actions[name] = action

    def post(self, notice):
        if threading.get_ident() != self._home_thread:
            self._home_loop.call_soon_threadsafe(self.notices.put_nowait, notice)
        else:
            self.notices.put_nowait(notice)

    async def post_async(self, notice):
        if self.notices is None:
            return
        if threading.get_ident() != self._home_thread:
            self._home_loop.call_soon_threadsafe(self.notices.put_nowait, notice)
        else:
            await self.notices.put(notice)

    def perform(self, name, bed):
        action = self._actions[name]
        if inspect.iscoroutinefunction(action):
            with SideLoop() as side:
                side.finish(action(bed))
        else:
            action(bed)
        self.post(f"{name} finished")


switchboard = Switchboard()


async def water(bed):
    await switchboard.post_async(f"watering {bed}")


async def display(count):
    for _ in range(count):
        print(await switchboard.notices.get())


async def main():
    switchboard.open()
    switchboard.bind("water", water)
    screen = asyncio.create_task(display(2))
    await asyncio.sleep(0.05)
    switchboard.perform("water", "tomatoes")
    await screen


asyncio.run(main(), debug=True)
