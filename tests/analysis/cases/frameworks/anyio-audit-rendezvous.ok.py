# expect: nothing
from anyio import create_memory_object_stream, create_task_group, run


class AuditTrail:
    def __init__(self):
        self._send, self._receive = create_memory_object_stream()
        self.written = []

    async def record(self, event):
        await self._send.send(event)

    async def _write(self):
        async with self._receive:
            async for event in self._receive:
                self.written.append(event)

    async def session(self, user):
        async with create_task_group() as group:
            group.start_soon(self._write)
            async with self._send:
                await self.record(f"login {user}")
                await self.record(f"logout {user}")


trail = AuditTrail()
run(trail.session, "ada")
assert len(trail.written) == 2
