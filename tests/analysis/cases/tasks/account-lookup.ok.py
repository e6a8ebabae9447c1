# expect: nothing
import asyncio
import contextlib
import sqlite3


class Pool:
    def __init__(self, size):
        self._idle = asyncio.LifoQueue(maxsize=size)
        for _ in range(size):
            self._idle.put_nowait(sqlite3.connect(":memory:"))

    @contextlib.asynccontextmanager
    async def connection(self):
        conn = await self._idle.get()
        try:
            yield conn
        finally:
            self._idle.put_nowait(conn)


async def query(pool, sql):
    async with pool.connection() as conn:
        return conn.execute(sql).fetchall()


async def main():
    pool = Pool(2)
    for sql in ("select 1", "select * from users", "select * from plans", "select 2"):
        try:
            print(await query(pool, sql))
        except sqlite3.Error as exc:
            print("query failed:", exc)


asyncio.run(main())
