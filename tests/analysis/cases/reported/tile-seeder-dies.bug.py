# expect: worker-dies-on-error
import queue
import threading


class SourceError(Exception):
    pass


def render(tile):
    if tile == (1, 1):
        raise SourceError(tile)
    return b"png"


class SeedWorker(threading.Thread):
    def __init__(self, tiles):
        threading.Thread.__init__(self)
        self.daemon = True
        self.tiles = tiles
        self.errors = []

    def run(self):
        while True:
            tile = self.tiles.get()
            try:
                render(tile)
            finally:
                self.tiles.task_done()


tiles = queue.Queue(8)
SeedWorker(tiles).start()
for tile in [(0, 0), (1, 1), (2, 2)]:
    tiles.put(tile)


tiles.join()
