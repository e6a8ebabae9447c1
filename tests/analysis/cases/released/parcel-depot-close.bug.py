# expect: self-join
import asyncio
import threading


class Conveyor:
    def __init__(self, loop):
        self.loop = loop
        self._riding = set()
        self._halted = False

    async def carry(self, action, *args):
        if self._halted:
            raise RuntimeError("conveyor halted")
        ride = self.loop.create_task(action(*args))
        self._riding.add(ride)
        ride.add_done_callback(self._riding.discard)
        return await ride

    async def halt_async(self, linger=True):
        self._halted = True
        if linger:
            await asyncio.gather(*self._riding, return_exceptions=True)

    def halt(self, linger=True):
        outcome = asyncio.run_coroutine_threadsafe(self.halt_async(linger), self.loop)
        if linger:
            outcome.result()


class Depot:
    def __init__(self, loop):
        self.conveyor = Conveyor(loop)
        self.stored = []

    async def _shelve(self, parcel):
        await asyncio.sleep(0.01)
        self.stored.append(parcel)

    async def receive(self, parcel):
        return await self.conveyor.carry(self._shelve, parcel)

    async def close(self):
        self.conveyor.halt(linger=True)


def main():
    loop = asyncio.new_event_loop()
    runner = threading.Thread(target=loop.run_forever, daemon=True)
    runner.start()
    depot = Depot(loop)
    asyncio.run_coroutine_threadsafe(depot.receive("P-19"), loop).result()
    asyncio.run_coroutine_threadsafe(depot.close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    runner.join()
    print(depot.stored)


main()
