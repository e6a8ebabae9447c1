# expect: lock-self-deadlock
import threading
from paho.mqtt.client import CallbackAPIVersion, Client, MQTTMessage


class Registry:
    def __init__(self):
        self._lock = threading.Lock()
        self.devices = {}
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.message_callback_add("devices/+", self._on_status)

    def register(self, topic):
        with self._lock:
            self.devices[topic] = None

    def _on_status(self, client, userdata, message):
        with self._lock:
            if message.topic not in self.devices:
                self.register(message.topic)
            self.devices[message.topic] = message.payload


registry = Registry()
replay = threading.Timer(0.05, registry.client._handle_on_message, [MQTTMessage(topic=b"devices/lamp")])
replay.start()
replay.join()
assert "devices/lamp" in registry.devices
