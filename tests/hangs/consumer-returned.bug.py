import queue
import threading


class Archive:
    def __init__(self, quota):
        self.quota = quota
        self.chunks = []

    def has_room(self, chunk):
        return sum(map(len, self.chunks)) + len(chunk) <= self.quota


class Uploader:
    def __init__(self, archive):
        self.archive = archive
        self.pending = queue.Queue(maxsize=4)
        self.thread = threading.Thread(target=self._drain, name="uploader")
        self.thread.start()

    def _drain(self):
        while True:
            chunk = self.pending.get()
            if chunk is None:
                break
            if not self.archive.has_room(chunk):
                return  # cause
            self.archive.chunks.append(chunk)

    def write(self, chunk):
        self.pending.put(chunk)  # waits

    def close(self):
        self.pending.put(None)
        self.thread.join()


def back_up(data, uploader, size=16):
    for start in range(0, len(data), size):
        uploader.write(data[start : start + size])
    uploader.close()


def main():
    archive = Archive(quota=64)
    back_up(bytes(400), Uploader(archive))
    print(len(archive.chunks))


if __name__ == "__main__":
    main()
