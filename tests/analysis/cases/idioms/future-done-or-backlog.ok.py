# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor


def train(report):
    for epoch in range(10):
        report(epoch)
    return "model"


def main():
    progress = queue.Queue(16)
    seen = []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(train, progress.put)
        while not job.done() or not progress.empty():
            try:
                seen.append(progress.get(timeout=0.01))
            except queue.Empty:
                continue
        assert job.result() == "model"
    assert len(seen) == 10


main()
