import signal
import threading


class Journal:
    def __init__(self):
        self.lock = threading.Lock()
        self.entries = []

    def append_batch(self, batch):
        self.lock.acquire()  # cause
        if not batch:
            return 0
        self.entries.extend(batch)
        self.lock.release()
        return len(batch)

    def snapshot(self):
        with self.lock:  # waits
            return list(self.entries)


class Importer:
    def __init__(self, journal):
        self.journal = journal
        self.stopping = False

    def request_stop(self, signum, frame):
        self.stopping = True

    def load(self, batches):
        for number, batch in enumerate(batches):
            if self.stopping:
                break
            writer = threading.Thread(
                target=self.journal.append_batch, args=(batch,), name=f"writer-{number}"
            )
            writer.start()
            writer.join()


def main():
    journal = Journal()
    importer = Importer(journal)
    signal.signal(signal.SIGTERM, importer.request_stop)
    importer.load([["open", "deposit"], ["withdraw"], []])
    print(journal.snapshot())


if __name__ == "__main__":
    main()
