# expect: queue-internals
"""Copy playlists to a music player, one track at a time."""

import logging
import queue
import threading
import time

log = logging.getLogger("sync")


class Player:
    def __init__(self):
        self.tracks = []

    def store(self, track):
        time.sleep(0.05)
        self.tracks.append(track)


class SyncWorker(threading.Thread):
    def __init__(self, player):
        super().__init__(daemon=True)
        self.player = player
        self.todo = queue.Queue(maxsize=200)

    def run(self):
        while True:
            track = self.todo.get()
            try:
                self.player.store(track)
            except Exception:
                log.exception("skipping %s", track)
            finally:
                self.todo.task_done()


class Library:
    def __init__(self, player):
        self._worker = SyncWorker(player)
        self._worker.start()

    def _forget_waiting_tracks(self):
        todo = self._worker.todo
        with todo.mutex:
            todo.queue.clear()

    def select(self, playlist):
        """Switch to a playlist; what is left of the previous one is not copied."""
        self._forget_waiting_tracks()
        for track in playlist:
            self._worker.todo.put(track)

    def eject(self):
        self._worker.todo.join()


def main():
    player = Player()
    library = Library(player)
    library.select([f"workout-{n}" for n in range(30)])
    library.select(["lullaby-1", "lullaby-2"])
    library.eject()
    assert player.tracks[-2:] == ["lullaby-1", "lullaby-2"]


if __name__ == "__main__":
    main()
