# expect: nothing
import asyncio
from contextlib import aclosing
from dataclasses import dataclass


@dataclass(frozen=True)
class Photo:
    number: int
    caption: str


class Album:
    def __init__(self, captions, read_ahead=2):
        self._captions = captions
        self._read_ahead = read_ahead
        self._loaders = set()

    async def _load(self, number):
        await asyncio.sleep(0.002)
        return Photo(number, self._captions[number])

    async def _prefetch(self, buffer):
        try:
            for number in range(len(self._captions)):
                await buffer.put(await self._load(number))
        except Exception as error:
            await buffer.put(error)
        else:
            await buffer.put(None)

    async def photos(self):
        buffer = asyncio.Queue(self._read_ahead)
        loader = asyncio.create_task(self._prefetch(buffer))
        self._loaders.add(loader)
        loader.add_done_callback(self._loaders.discard)
        try:
            while (item := await buffer.get()) is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            loader.cancel()

    async def aclose(self):
        await asyncio.gather(*self._loaders, return_exceptions=True)


async def find_first(album, word):
    async with aclosing(album.photos()) as photos:
        async for photo in photos:
            if word in photo.caption:
                return photo
    return None


async def main():
    captions = ["ferry", "dog on the beach"] + [f"sunset {n}" for n in range(20)]
    async with aclosing(Album(captions)) as album:
        photo = await find_first(album, "dog")
        print("found", photo)
    assert photo.number == 1


if __name__ == "__main__":
    asyncio.run(main())
