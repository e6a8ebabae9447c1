# expect: nothing
import asyncio
import logging

log = logging.getLogger("chessclub")


class ClubServer:
    def __init__(self, pongs):
        self._pongs = pongs

    async def ping(self):
        await asyncio.sleep(0.005)
        self._pongs -= 1
        return self._pongs >= 0


class Service:
    def __init__(self):
        self._tasks = set()
        self._stopping = asyncio.Event()
        self._stopped = asyncio.Event()

    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def pause(self, seconds):
        try:
            await asyncio.wait_for(self._stopping.wait(), seconds)
        except TimeoutError:
            pass

    async def stop(self):
        if self._stopping.is_set():
            return
        self._stopping.set()
        others = self._tasks - {asyncio.current_task()}
        if others:
            await asyncio.wait(others)
        self._stopped.set()

    async def wait_stopped(self):
        await self._stopped.wait()


class ClubClient(Service):
    def __init__(self, server):
        super().__init__()
        self._server = server
        self.clock_ticks = 0

    def start(self):
        self.spawn(self._keepalive())
        self.spawn(self._run_clock())

    async def _run_clock(self):
        while not self._stopping.is_set():
            self.clock_ticks += 1
            await self.pause(0.01)

    async def _keepalive(self):
        while not self._stopping.is_set():
            if not await self._server.ping():
                await self._connection_lost("no pong")
            await self.pause(0.01)

    async def _connection_lost(self, reason):
        log.warning("leaving the club: %s", reason)
        await self.stop()


async def main():
    client = ClubClient(ClubServer(pongs=3))
    client.start()
    await client.wait_stopped()
    print("clock ticked", client.clock_ticks, "times")


if __name__ == "__main__":
    asyncio.run(main())
