# expect: nothing
import asyncio
import functools
import hashlib


def checksum(data, rounds=1):
    for _ in range(rounds):
        data = hashlib.sha256(data).digest()
    return data.hex()


class Archive:
    def __init__(self):
        self._entries = {}

    async def add(self, name, data):
        loop = asyncio.get_running_loop()
        digest = await loop.run_in_executor(None, functools.partial(checksum, data, rounds=100))
        self._entries[name] = digest

    def manifest(self):
        return dict(self._entries)


async def main():
    archive = Archive()
    await asyncio.gather(archive.add("a", b"1"), archive.add("b", b"2"))
    assert len(archive.manifest()) == 2


asyncio.run(main())
