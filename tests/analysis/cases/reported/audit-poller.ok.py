# expect: nothing
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor

records = queue.Queue(10)
stop = threading.Event()


def write_audit(sink):
    while not stop.is_set():
        try:
            record = records.get(timeout=0.02)
        except queue.Empty:
            continue
        else:
            try:
                sink.append(record)
            finally:
                records.task_done()


def main():
    sink = []
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write_audit, sink)
        records.put("login")
        time.sleep(0.2)
        records.join()
        stop.set()
        writer.result()


main()
