# expect: empty-as-done
import multiprocessing as mp
import sys
import threading
import time
from queue import Empty


class Outline:
    def __init__(self, letter):
        self.letter = letter

    def __getstate__(self):
        time.sleep(0.1)
        return {"letter": self.letter}


class Caster(mp.Process):
    def __init__(self, outlines, notes, scrap):
        mp.Process.__init__(self, daemon=True)
        self.outlines = outlines
        self.notes = notes
        self.scrap = scrap

    def run(self):
        try:
            while True:
                if self.outlines.empty():
                    break
                if self.scrap.is_set():
                    break
                outline = self.outlines.get_nowait()
                self.notes.put(ord(outline.letter))
        except Empty:
            pass
        except Exception:
            self.notes.put("spoiled")
        finally:
            self.notes.put("finished")


class Foreman(threading.Thread):
    def __init__(self, casters, notes, scrap):
        super().__init__()
        self.casters = casters
        self.notes = notes
        self.scrap = scrap
        self.cast = []

    def run(self):
        finished = 0
        while finished < len(self.casters):
            note = self.notes.get()
            if note == "finished":
                finished += 1
            elif note == "spoiled":
                self.scrap.set()
            else:
                self.cast.append(note)
        for caster in self.casters:
            caster.join()


def main():
    outlines, notes, scrap = mp.Queue(), mp.Queue(), mp.Event()
    for letter in "abcdef":
        outlines.put(Outline(letter))
    casters = [Caster(outlines, notes, scrap) for _ in range(2)]
    for caster in casters:
        caster.start()
    foreman = Foreman(casters, notes, scrap)
    foreman.start()
    foreman.join()
    if len(foreman.cast) != 6:
        sys.exit(f"cast {len(foreman.cast)} of 6 glyphs")


if __name__ == "__main__":
    main()
