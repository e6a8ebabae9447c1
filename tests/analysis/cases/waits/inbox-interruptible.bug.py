# expect: abandoned-get
import asyncio


class Inbox:
    def __init__(self):
        self._mail = asyncio.Queue(10)
        self._interrupt = asyncio.Event()

    async def post(self, letter):
        await self._mail.put(letter)

    def interrupt(self):
        self._interrupt.set()

    async def receive(self):
        letter = asyncio.create_task(self._mail.get())
        interrupted = asyncio.create_task(self._interrupt.wait())
        await asyncio.wait([letter, interrupted], return_when=asyncio.FIRST_COMPLETED)
        interrupted.cancel()
        self._interrupt.clear()
        return letter.result() if letter.done() else None


async def main():
    inbox = Inbox()
    inbox.interrupt()
    assert await inbox.receive() is None
    await inbox.post("hello")
    assert await inbox.receive() == "hello"


asyncio.run(main())
