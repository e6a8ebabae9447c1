# expect: nothing
import asyncio


class Conn:
    async def reset(self):
        await asyncio.sleep(0.01)

    def close(self):
        pass


class Pool:
    def __init__(self, keep):
        self._idle = asyncio.Queue(keep)

    def acquire(self):
        try:
            return self._idle.get_nowait()
        except asyncio.QueueEmpty:
            return Conn()

    async def release(self, conn):
        await conn.reset()
        if self._idle.full():
            conn.close()
            return
        await self._idle.put(conn)


class Session:
    def __init__(self, pool):
        self.pool = pool

    async def __aenter__(self):
        self.conn = self.pool.acquire()
        return self.conn

    async def __aexit__(self, *exc):
        await self.pool.release(self.conn)


async def request(pool):
    async with Session(pool):
        await asyncio.sleep(0)


async def main():
    pool = Pool(2)
    await asyncio.gather(*(request(pool) for _ in range(5)))


asyncio.run(main())
