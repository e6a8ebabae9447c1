# expect: nothing
import logging
import multiprocessing
from logging.handlers import BufferingHandler, QueueHandler, QueueListener


def configure(records):
    logging.getLogger().addHandler(QueueHandler(records))


def job(n):
    logging.getLogger("job").warning("job %d", n)
    return n


if __name__ == "__main__":
    records = multiprocessing.Queue(1000)
    memory = BufferingHandler(1000)
    pool = multiprocessing.Pool(2, configure, (records,))
    listener = QueueListener(records, memory)
    listener.start()
    pool.map(job, range(6))
    pool.close()
    pool.join()
    listener.stop()
    assert len(memory.buffer) == 6
