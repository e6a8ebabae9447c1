# expect: nothing
import asyncio
import threading
import paho.mqtt.client as mqtt


class Thermostat:
    def __init__(self):
        self.loop = asyncio.get_running_loop()
        self.readings = asyncio.Queue(maxsize=50)
        self.client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
        self.client.on_message = self._on_message

    def _on_message(self, client, userdata, message):
        asyncio.run_coroutine_threadsafe(self.readings.put(message.payload), self.loop).result()

    def connect(self, host):
        self.client.connect(host)
        self.client.loop_start()

    def replay(self, payload):
        message = mqtt.MQTTMessage(topic=b"home/temperature")
        message.payload = payload
        threading.Timer(0.1, self.client._handle_on_message, [message]).start()


async def main():
    thermostat = Thermostat()
    thermostat.replay(b"21.5")
    assert await thermostat.readings.get() == b"21.5"
    await asyncio.sleep(0.1)


asyncio.run(main())
