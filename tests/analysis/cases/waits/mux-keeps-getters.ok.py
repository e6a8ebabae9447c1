# expect: nothing
import asyncio


class Mux:
    def __init__(self):
        self.control = asyncio.Queue(10)
        self.data = asyncio.Queue(10)
        self.handled = []

    async def run(self, count):
        control = data = None
        while len(self.handled) < count:
            if control is None:
                control = asyncio.ensure_future(self.control.get())
            if data is None:
                data = asyncio.ensure_future(self.data.get())
            done, _ = await asyncio.wait({control, data}, return_when=asyncio.FIRST_COMPLETED)
            if control in done:
                self.handled.append(control.result())
                control = None
            if data in done:
                self.handled.append(data.result())
                data = None
        for getter in (control, data):
            if getter is not None:
                getter.cancel()


async def main():
    mux = Mux()
    runner = asyncio.create_task(mux.run(2))
    await mux.data.put("payload")
    await asyncio.sleep(0.02)
    await mux.control.put("pause")
    await runner
    assert mux.handled == ["payload", "pause"]


asyncio.run(main())
