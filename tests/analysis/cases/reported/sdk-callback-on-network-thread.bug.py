# expect: asyncio-queue-across-threads
import asyncio
import logging
import threading
import time


class MqttClient:
    on_message = None

    def loop_start(self):
        threading.Thread(target=self._network_loop, daemon=True).start()

    def _network_loop(self):
        time.sleep(0.1)
        self.on_message("sensors/1", b"21")


class AsyncClient:
    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._messages = asyncio.Queue(100)
        self._client = MqttClient()
        self._client.on_message = self._on_message

    def _enqueue(self, message):
        try:
            self._messages.put_nowait(message)
        except asyncio.QueueFull:
            logging.warning("dropping message")

    def _on_message(self, topic, payload):
        self._enqueue((topic, payload))

    async def first(self):
        self._client.loop_start()
        return await self._messages.get()


async def main():
    assert (await AsyncClient().first())[1] == b"21"


asyncio.run(main())
