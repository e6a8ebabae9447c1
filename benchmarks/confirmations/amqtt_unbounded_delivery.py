"""Show that an amqtt client keeps every unread QoS 0 message, though it has code to discard them.

The broker is a local mock that accepts the connection and then publishes. The control gives the
session a bounded queue, to show that the handler for a full queue works once it can be reached.

Needs `pip install amqtt==0.12.1`. Exits 0 only if the bug shows.
"""

import asyncio
import logging
import sys

from amqtt.client import MQTTClient

LIMIT = 60
MESSAGES = 5000
BOUND = 100
CONNACK = b"\x20\x02\x00\x00"
PUBLISH = b"\x30\x08\x00\x01thello"  # QoS 0, topic "t", payload "hello"


class Discards(logging.Handler):
    count = 0

    def emit(self, record):
        self.count += "queue is full" in record.getMessage()


async def attempt(label, bound):
    """Publish to a client that never reads, and return how many messages it kept and discarded."""
    ready = asyncio.Event()

    async def broker(reader, writer):
        await reader.read(1024)
        writer.write(CONNACK)
        await ready.wait()
        writer.write(PUBLISH * MESSAGES)
        await reader.read(1024)
        writer.close()

    discards = Discards()
    logging.getLogger("amqtt").handlers = [discards]
    async with await asyncio.start_server(broker, "127.0.0.1", 0) as server:
        client = MQTTClient(config={"auto_reconnect": False})
        await client.connect(f"mqtt://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        if bound:
            client.session.delivered_message_queue = asyncio.Queue(bound)
        queue = client.session.delivered_message_queue
        ready.set()
        while queue.qsize() + discards.count < MESSAGES:
            await asyncio.sleep(0.05)
        kept = queue.qsize()
        await client.disconnect()
    print(f"{label}: maxsize {queue.maxsize}, kept {kept} of {MESSAGES}, discarded {discards.count}")
    return kept, discards.count


async def main():
    control = await attempt("control, bounded queue", BOUND)
    faulty = await attempt("as shipped", None)
    return control == (BOUND, MESSAGES - BOUND) and faulty == (MESSAGES, 0)


if __name__ == "__main__":
    confirmed = asyncio.run(asyncio.wait_for(main(), LIMIT))
    print("confirmed" if confirmed else "not confirmed")
    sys.exit(0 if confirmed else 1)
