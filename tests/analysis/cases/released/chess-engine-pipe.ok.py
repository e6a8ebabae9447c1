# expect: nothing
import asyncio
import json


class Questions:
    def __init__(self):
        self._open = {}

    def add(self, number):
        self._open[number] = reply = asyncio.get_running_loop().create_future()
        return reply

    def answer(self, number, value):
        reply = self._open.pop(number, None)
        if reply and not reply.done():
            reply.set_result(value)

    def fail_all(self, err):
        for reply in self._open.values():
            if not reply.done():
                reply.set_exception(err)
        self._open.clear()


class EnginePipe:
    def __init__(self, source, write):
        self._source = source
        self._write = write
        self._count = 0
        self._questions = Questions()
        self._pump = asyncio.create_task(self._read_all())
        self._pump.add_done_callback(self._pump_ended)

    def _pump_ended(self, task):
        if not task.cancelled() and task.exception():
            self._questions.fail_all(task.exception())

    async def _read_all(self):
        try:
            while True:
                raw = await self._source.readline()
                if not raw:
                    break
                try:
                    note = json.loads(raw)
                except ValueError:
                    continue
                self._questions.answer(note["n"], note["move"])
        except asyncio.CancelledError:
            return
        finally:
            self._questions.fail_all(ConnectionError("engine went away"))

    async def ask(self, position):
        if self._pump.done():
            raise ConnectionError("engine went away")
        self._count += 1
        reply = self._questions.add(self._count)
        self._write(json.dumps({"n": self._count, "position": position}))
        return await reply

    async def close(self):
        self._pump.cancel()
        self._questions.fail_all(ConnectionError("closed"))


async def main():
    source = asyncio.StreamReader()
    pipe = EnginePipe(source, print)
    source.feed_data(b"cannot load opening book\n")
    asyncio.get_running_loop().call_later(0.05, source.feed_eof)
    try:
        print(await pipe.ask("start"))
    except ConnectionError as err:
        print(err)
    await pipe.close()


asyncio.run(main())
