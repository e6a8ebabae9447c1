# expect: worker-dies-on-error
import asyncio
import itertools
import json


class Engine:
    def __init__(self):
        self._lines = asyncio.Queue(maxsize=50)

    async def write(self, line):
        query = json.loads(line)
        answer = json.dumps({"tag": query["tag"], "move": "e4"})
        loop = asyncio.get_running_loop()
        loop.call_later(query["think"], self._lines.put_nowait, answer)

    def __aiter__(self):
        return self

    async def __anext__(self):
        return await self._lines.get()


class Oracle:
    def __init__(self):
        self.engine = None
        self._listener = None
        self._open = {}
        self._tags = itertools.count(1)

    def attach(self):
        self.engine = Engine()
        self._listener = asyncio.create_task(self._listen())

    async def _listen(self):
        try:
            async for line in self.engine:
                answer = json.loads(line)
                if answer["tag"] in self._open:
                    slot = self._open.pop(answer["tag"])
                    if "move" in answer:
                        slot.set_result(answer["move"])
                    else:
                        slot.set_exception(ValueError(answer["fault"]))
        except Exception as error:
            print("listener failed:", error)
            for slot in self._open.values():
                if not slot.done():
                    slot.set_exception(error)

    async def ask(self, think):
        if not self.engine:
            raise RuntimeError("no engine")
        tag = next(self._tags)
        slot = asyncio.Future()
        self._open[tag] = slot
        await self.engine.write(json.dumps({"tag": tag, "think": think}))
        try:
            return await slot
        except Exception:
            self._open.pop(tag, None)
            raise


async def main():
    oracle = Oracle()
    oracle.attach()
    try:
        await asyncio.wait_for(oracle.ask(0.2), 0.05)
    except TimeoutError:
        print("too slow")
    await asyncio.sleep(0.3)
    print(await oracle.ask(0.01))


asyncio.run(main())
