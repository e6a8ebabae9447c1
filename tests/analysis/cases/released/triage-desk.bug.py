# expect: join-without-consumer
import asyncio
import itertools

_GO_HOME = object()


class TriageDesk:
    def __init__(self, loop, nurses=3):
        self.loop = loop
        self.nurses = nurses
        self._line = asyncio.PriorityQueue(maxsize=50)
        self._arrival = itertools.count()
        self._shifts = [asyncio.run_coroutine_threadsafe(self._nurse(), loop) for _ in range(nurses)]
        self._shut = False

    async def admit(self, urgency, treat, patient):
        verdict = self.loop.create_future()
        await self._line.put((urgency, next(self._arrival), treat, patient, verdict))
        return await verdict

    async def _nurse(self):
        while True:
            try:
                entry = await self._line.get()
            except asyncio.CancelledError:
                break
            if entry[2] is _GO_HOME:
                self._line.task_done()
                break
            try:
                _, _, treat, patient, verdict = entry
                outcome = await treat(patient)
                if not verdict.done():
                    verdict.set_result(outcome)
            except Exception as err:
                if not verdict.done():
                    verdict.set_exception(err)
            finally:
                self._line.task_done()

    async def shut(self, finish=True):
        if self._shut:
            return
        self._shut = True
        for _ in range(self.nurses):
            await self._line.put((10**9, next(self._arrival), _GO_HOME, None, None))
        for shift in self._shifts:
            if not shift.done():
                shift.cancel()
        if finish:
            await self._line.join()
            await asyncio.gather(*map(asyncio.wrap_future, self._shifts), return_exceptions=True)


async def bandage(patient):
    await asyncio.sleep(0.1)
    return patient.title()


async def main():
    desk = TriageDesk(asyncio.get_running_loop())
    visits = [asyncio.create_task(desk.admit(1, bandage, name)) for name in ("ida", "olu", "ren", "sam")]
    await asyncio.sleep(0.03)
    await desk.shut()
    print(await asyncio.gather(*visits))


asyncio.run(main())
