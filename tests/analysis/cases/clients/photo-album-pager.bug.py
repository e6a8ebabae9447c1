# expect: leaked-worker
import asyncio
import contextlib

_END = object()


class AlbumApi:
    def __init__(self, max_cursors):
        self._cursors = asyncio.Semaphore(max_cursors)

    async def pages(self, album):
        async with self._cursors:
            for page in range(20):
                await asyncio.sleep(0.001)
                yield [f"{album}-{page * 5 + offset:03}.jpg" for offset in range(5)]


class Pager:
    """Reads a few pages ahead of the caller."""

    def __init__(self, api, album, read_ahead=2):
        self._api = api
        self._album = album
        self._buffer = asyncio.Queue(maxsize=read_ahead)
        self._task = None

    async def _prefetch(self):
        try:
            async with contextlib.aclosing(self._api.pages(self._album)) as pages:
                async for page in pages:
                    await self._buffer.put(page)
        except Exception as error:
            await self._buffer.put(error)
        else:
            await self._buffer.put(_END)

    async def photos(self):
        self._task = asyncio.create_task(self._prefetch())
        while (page := await self._buffer.get()) is not _END:
            if isinstance(page, Exception):
                raise page
            for photo in page:
                yield photo
        await self._task


class AlbumClient:
    def __init__(self):
        self._api = AlbumApi(max_cursors=2)
        self.history = []

    async def find(self, album, suffix):
        pager = Pager(self._api, album)
        self.history.append(pager)
        async with contextlib.aclosing(pager.photos()) as photos:
            async for photo in photos:
                if photo.endswith(suffix):
                    return photo
        return None


async def main():
    client = AlbumClient()
    for album in ("wedding", "holiday", "garden"):
        assert await client.find(album, "007.jpg") == f"{album}-007.jpg"


if __name__ == "__main__":
    asyncio.run(main())
