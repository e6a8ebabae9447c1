# expect: sentinel-skipped-on-error
from multiprocessing import get_context


class TileEngine:
    def __init__(self, processes=2):
        self._processes = processes
        self._ctx = get_context("fork")

    def _work(self, shade, jobs, answers):
        while True:
            tile = jobs.get()
            if tile is None:
                break
            answers.put(shade(tile))

    def run(self, shade):
        jobs = self._ctx.SimpleQueue()
        answers = self._ctx.SimpleQueue()
        crew = [
            self._ctx.Process(target=self._work, args=(shade, jobs, answers)) for _ in range(self._processes)
        ]
        for member in crew:
            member.start()
        collected = []
        try:
            for tile in range(6):
                jobs.put(tile)
            outstanding = 6
            while outstanding:
                collected.append(answers.get())
                outstanding -= 1
        finally:
            for _ in crew:
                jobs.put(None)
        for member in crew:
            member.join()
        return collected


def brightness(tile):
    return 12 // (tile - 3)


if __name__ == "__main__":
    assert len(TileEngine().run(brightness)) == 6
