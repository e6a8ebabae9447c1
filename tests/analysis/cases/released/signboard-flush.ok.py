# expect: nothing
import asyncio
import time


class SignDriver:
    def __init__(self):
        self.on_dirty = None
        self.backlog = []
        self.shown = []

    def power_on(self):
        time.sleep(0.02)
        self.write("self test")

    def write(self, text):
        self.backlog.append(text)
        self.on_dirty(self)

    def repaint(self):
        text, self.backlog = self.backlog, []
        self.shown.extend(text)


class Signboard:
    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._driver = SignDriver()
        self._driver.on_dirty = self._on_dirty

    def _on_dirty(self, driver):
        def paint():
            driver.repaint()

        self._loop.call_soon_threadsafe(paint)

    async def start(self):
        await self._loop.run_in_executor(None, self._driver.power_on)

    async def show(self, text):
        self._driver.write(text)
        await asyncio.sleep(0.01)
        return list(self._driver.shown)


async def main():
    board = Signboard()
    await board.start()
    print(await board.show("platform 4"))


asyncio.run(main())
