# expect: nothing
import asyncio
import contextlib
import contextvars

_visit_task = contextvars.ContextVar("visit_task", default=None)


class Buttons:
    def __init__(self, kiosk):
        self.kiosk = kiosk

    async def balance(self, card):
        await asyncio.sleep(0.01)
        return f"{card}: 14.20"

    async def logout(self, card):
        await self.kiosk.drop(card)
        return "goodbye"

    async def press_all(self, names, card):
        return await asyncio.gather(*(getattr(self, name)(card) for name in names), return_exceptions=True)


class Kiosk:
    def __init__(self):
        self._busy = {}
        self._buttons = Buttons(self)

    def touch(self, card, names):
        task = asyncio.create_task(self._visit(card, names))
        self._busy.setdefault(card, set()).add(task)
        return task

    async def _visit(self, card, names):
        _visit_task.set(asyncio.current_task())
        return await self._buttons.press_all(names, card)

    async def drop(self, card):
        running = set(self._busy.get(card, ()))
        me = asyncio.current_task()
        for task in running:
            if task is me or task is _visit_task.get():
                continue
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task
        self._busy.pop(card, None)


async def main():
    kiosk = Kiosk()
    print(await kiosk.touch("card-5", ["balance"]))
    print(await kiosk.touch("card-5", ["logout"]))


asyncio.run(main())
