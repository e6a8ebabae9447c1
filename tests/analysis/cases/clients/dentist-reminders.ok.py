# expect: nothing
import asyncio
import enum
import logging
from dataclasses import dataclass

log = logging.getLogger("reminders")


class Status(enum.Enum):
    WAITING = "waiting"
    WITHDRAWN = "withdrawn"
    SENT = "sent"
    FAILED = "failed"


@dataclass
class Reminder:
    patient: str
    status: Status = Status.WAITING


class ReminderClient:
    def __init__(self, send):
        self._send = send
        self._outbox = asyncio.Queue(maxsize=100)
        self._withdrawn = set()
        self._senders = [asyncio.create_task(self._sender()) for _ in range(2)]

    async def schedule(self, patient):
        reminder = Reminder(patient)
        await self._outbox.put(reminder)
        return reminder

    def withdraw(self, patient):
        self._withdrawn.add(patient)

    async def _next_reminder(self):
        while True:
            reminder = await self._outbox.get()
            if reminder.patient not in self._withdrawn:
                return reminder
            reminder.status = Status.WITHDRAWN
            self._outbox.task_done()

    async def _sender(self):
        while True:
            reminder = await self._next_reminder()
            try:
                await self._send(reminder.patient)
                reminder.status = Status.SENT
            except Exception:
                log.exception("could not remind %s", reminder.patient)
                reminder.status = Status.FAILED
            finally:
                self._outbox.task_done()

    async def close(self):
        await self._outbox.join()
        for sender in self._senders:
            sender.cancel()
        await asyncio.gather(*self._senders, return_exceptions=True)


async def send_text(patient):
    await asyncio.sleep(0.005)
    print(f"{patient}: see you tomorrow")


async def main():
    client = ReminderClient(send_text)
    reminders = [await client.schedule(patient) for patient in ("Ines", "Jo", "Kofi", "Lena")]
    client.withdraw("Kofi")
    await client.close()
    assert [reminder.status.value for reminder in reminders] == ["sent", "sent", "withdrawn", "sent"]


if __name__ == "__main__":
    asyncio.run(main())
