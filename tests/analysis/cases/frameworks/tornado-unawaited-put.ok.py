# expect: nothing
from datetime import timedelta
from tornado.ioloop import IOLoop
from tornado.queues import Queue


class Room:
    def __init__(self):
        self.messages = Queue(maxsize=10)
        self.history = []

    async def relay(self):
        async for message in self.messages:
            try:
                self.history.append(message)
            finally:
                self.messages.task_done()

    async def open(self):
        IOLoop.current().spawn_callback(self.relay)
        self.messages.put("welcome")
        await self.messages.put("rules")
        await self.messages.join(timeout=timedelta(seconds=2))


room = Room()
IOLoop.current().run_sync(room.open)
assert room.history == ["welcome", "rules"]
