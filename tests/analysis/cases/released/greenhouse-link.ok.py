# expect: nothing
import asyncio
import json


class LinkDown(Exception):
    pass


class ControllerLink:
    def __init__(self, incoming, transmit):
        self._incoming = incoming
        self._transmit = transmit
        self._serial = 0
        self._awaited = {}
        self.up = True

    async def close(self):
        self.up = False
        for slot in self._awaited.values():
            if not slot.done():
                slot.set_exception(LinkDown("link closed"))

    async def command(self, body):
        if not self.up:
            raise LinkDown("link closed")
        self._serial += 1
        serial = body["serial"] = self._serial
        self._awaited[serial] = asyncio.get_running_loop().create_future()
        try:
            self._transmit(json.dumps(body))
            return await self._awaited[serial]
        finally:
            self._awaited.pop(serial)

    async def attend(self):
        try:
            while self.up:
                await self._take_one()
        except LinkDown:
            pass
        finally:
            await self.close()

    async def _take_one(self):
        raw = await self._incoming.readline()
        if not raw:
            raise LinkDown("controller restarted")
        try:
            body = json.loads(raw)
        except ValueError as err:
            raise LinkDown("garbled line") from err
        slot = self._awaited.get(body["serial"])
        if slot is not None and not slot.done():
            slot.set_result(body["state"])


async def main():
    incoming = asyncio.StreamReader()
    link = ControllerLink(incoming, print)
    attendant = asyncio.create_task(link.attend())
    asyncio.get_running_loop().call_later(0.05, incoming.feed_eof)
    try:
        print(await link.command({"vent": "open"}))
    except LinkDown as err:
        print(err)
    await attendant


asyncio.run(main())
