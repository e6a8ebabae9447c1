# expect: nothing
import asyncio
from dataclasses import dataclass, field
from threading import Thread
from typing import AsyncIterator, Optional


@dataclass
class Captions:
    source: Optional[AsyncIterator[str]] = None
    _words: asyncio.Queue = field(default_factory=asyncio.Queue)
    _arrived: asyncio.Event = field(default_factory=asyncio.Event)
    _ended = False

    def push(self, word):
        self._words.put_nowait(word)
        self._arrived.set()

    async def record(self, archive):
        try:
            heard = []
            async for word in self.source:
                self.push(word)
                heard.append(word)
            archive.append(" ".join(heard))
        except Exception as error:
            print("recording failed:", error)
        self._ended = True
        self._arrived.set()

    async def follow(self):
        while not self._ended or not self._words.empty():
            if not self._words.empty():
                yield self._words.get_nowait()
            else:
                await self._arrived.wait()
                self._arrived.clear()


async def recognise(speech):
    for word in speech.split():
        await asyncio.sleep(0.1)
        yield word


class Studio:
    def __init__(self):
        self._archive = []

    async def caption(self, speech):
        captions = Captions(source=recognise(speech))
        self._recorder = asyncio.create_task(captions.record(self._archive))
        return captions


async def main():
    studio = Studio()
    captions = await studio.caption("good evening and welcome")
    async for word in captions.follow():
        print(word)


asyncio.run(main())
