# expect: nothing
import threading
import time

from rpc import Client

client = Client()


def answer():
    time.sleep(0.1)
    client.deliver("pong")


threading.Thread(target=answer, daemon=True).start()
print(client.wait())
