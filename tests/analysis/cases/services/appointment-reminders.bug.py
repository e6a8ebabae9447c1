# expect: extra-task-done
import asyncio
import logging
from dataclasses import dataclass

log = logging.getLogger("reminders")


@dataclass(frozen=True)
class Reminder:
    patient: str
    time: str
    opted_out: bool = False


class Gateway:
    def __init__(self):
        self.sent = []

    async def send(self, patient, text):
        await asyncio.sleep(0.01)
        self.sent.append((patient, text))


class Dispatcher:
    def __init__(self, gateway):
        self._gateway = gateway
        self._outbox = asyncio.Queue(maxsize=20)
        self.skipped = []

    def _skip(self, reminder):
        log.info("%s does not want reminders", reminder.patient)
        self.skipped.append(reminder)
        self._outbox.task_done()

    async def _deliver(self):
        while True:
            reminder = await self._outbox.get()
            try:
                if reminder.opted_out:
                    self._skip(reminder)
                    continue
                await self._gateway.send(reminder.patient, f"See you tomorrow at {reminder.time}")
            except Exception:
                log.exception("could not remind %s", reminder.patient)
            finally:
                self._outbox.task_done()

    async def send_all(self, reminders):
        async with asyncio.TaskGroup() as group:
            sender = group.create_task(self._deliver())
            for reminder in reminders:
                await self._outbox.put(reminder)
            await self._outbox.join()
            sender.cancel()


async def main():
    gateway = Gateway()
    reminders = [
        Reminder("Ms Okafor", "09:00"),
        Reminder("Mr Lind", "09:30", opted_out=True),
        Reminder("Dr Rao", "10:00"),
        Reminder("Mrs Webb", "10:30"),
    ]
    await Dispatcher(gateway).send_all(reminders)
    assert len(gateway.sent) == 3, gateway.sent


if __name__ == "__main__":
    asyncio.run(main())
