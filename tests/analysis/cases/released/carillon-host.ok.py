# expect: nothing
import asyncio
import threading
from pathlib import Path


class Carillon:
    def __init__(self, score):
        self.score = score
        self.loop = asyncio.new_event_loop()
        self.notes = None
        self._player = None
        self._problem = None

    async def _load(self):
        text = await asyncio.to_thread(Path(self.score).read_text)
        return text.split()

    def _play(self, tuned):
        asyncio.set_event_loop(self.loop)
        try:
            self.notes = self.loop.run_until_complete(self._load())
        except Exception as problem:
            self._problem = problem
            self.loop.close()
            return
        finally:
            tuned.set()
        self.loop.run_forever()
        self.loop.close()

    def begin(self):
        tuned = threading.Event()
        self._player = threading.Thread(target=self._play, args=(tuned,))
        self._player.daemon = True
        self._player.start()
        tuned.wait()
        if self._problem is not None:
            raise self._problem

    def end(self):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._player.join()
        self._player = None


def main():
    carillon = Carillon("no-such-score.txt")
    try:
        carillon.begin()
    except OSError as problem:
        print("cannot play:", problem)
        return
    carillon.end()


main()
