# expect: nothing
import logging
import logging.handlers as handlers
import multiprocessing as mp
import queue


def convert(records, name):
    log = logging.getLogger("convert")
    log.addHandler(handlers.QueueHandler(records))
    log.warning("converted %s", name)


def main():
    context = mp.get_context("spawn")
    records = context.Queue(100)
    memory = handlers.BufferingHandler(100)
    listener = handlers.QueueListener(records, memory)
    listener.start()
    try:
        child = context.Process(target=convert, args=(records, "a.wav"))
        child.start()
        child.join()
    finally:
        listener.stop()
    assert len(memory.buffer) == 1


if __name__ == "__main__":
    main()
