# expect: nothing
import time
from concurrent.futures import ThreadPoolExecutor

ALBUMS = {name: [f"{name}-{n}" for n in range(3)] for name in ("may", "june", "july")}


class Exporter:
    def __init__(self, width=2):
        self.pool = ThreadPoolExecutor(max_workers=width)
        self.photo_pool = ThreadPoolExecutor(max_workers=width)

    def __enter__(self):
        return self

    def __exit__(self, *exc):
        self.pool.shutdown()
        self.photo_pool.shutdown()

    def resize(self, photo):
        return photo + ".webp"

    def album(self, name):
        time.sleep(0.2)
        return name, list(self.photo_pool.map(self.resize, ALBUMS[name]))

    def everything(self):
        pending = [self.pool.submit(self.album, name) for name in ALBUMS]
        return dict(job.result() for job in pending)


if __name__ == "__main__":
    with Exporter() as exporter:
        print(exporter.everything())
