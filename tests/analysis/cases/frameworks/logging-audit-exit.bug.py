# expect: stop-without-drain
import atexit
import logging
import os
import queue
import time
from logging.handlers import QueueHandler, QueueListener

shipped = []


class Shipper(logging.Handler):
    def emit(self, record):
        time.sleep(0.02)
        shipped.append(record.getMessage())


def verify():
    if len(shipped) != 10:
        os._exit(1)


def configure_logging():
    records = queue.Queue(1000)
    listener = QueueListener(records, Shipper())
    logging.getLogger("audit").addHandler(QueueHandler(records))
    listener.start()


atexit.register(verify)
configure_logging()
for number in range(10):
    logging.getLogger("audit").warning("transfer %d", number)
