# expect: nothing
"""Each class teacher's thread logs through one listener."""

import contextlib
import io
import logging
import logging.handlers
import queue
from concurrent.futures import ThreadPoolExecutor


class PatientHandler(logging.handlers.QueueHandler):
    def enqueue(self, record):
        self.queue.put(record)


class PatientListener(logging.handlers.QueueListener):
    def enqueue_sentinel(self):
        self.queue.put(self._sentinel)


@contextlib.contextmanager
def newsletter(page):
    records = queue.Queue(4)
    handler = PatientHandler(records)
    listener = PatientListener(records, logging.StreamHandler(page))
    logger = logging.Logger("newsletter")
    listener.start()
    logger.addHandler(handler)
    try:
        yield logger
    finally:
        logger.removeHandler(handler)
        listener.stop()


def report(logger, name, present, enrolled):
    logger.info("%s: %d%% attendance", name, 100 * present // enrolled)


page = io.StringIO()
classes = [("Oak", 27, 30), ("Elm", 0, 0), ("Ash", 24, 24)] * 4
with newsletter(page) as logger, ThreadPoolExecutor(3) as teachers:
    sent = [teachers.submit(report, logger, *row) for row in classes]
assert page.getvalue().count("attendance") == 8
assert sum(1 for job in sent if job.exception()) == 4
