# expect: unhandled-empty-or-full
import queue
import threading


class Channel:
    def __init__(self):
        self._in = queue.Queue(10)

    def call_handlers(self, msg):
        self._in.put(msg)

    def get_msg(self, timeout=None):
        return self._in.get(True, timeout)


class Client:
    def __init__(self):
        self.shell = Channel()

    def wait_for_ready(self):
        while True:
            msg = self.shell.get_msg(timeout=0.05)
            if msg["type"] == "kernel_info_reply":
                break


client = Client()
threading.Timer(0.3, client.shell.call_handlers, [{"type": "kernel_info_reply"}]).start()
client.wait_for_ready()
