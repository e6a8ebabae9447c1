# expect: blocking-under-lock
import threading
import time
from concurrent.futures import ThreadPoolExecutor


class Oven:
    def __init__(self, racks):
        self._racks = ThreadPoolExecutor(racks)

    def bake(self, recipe):
        return self._racks.submit(recipe)

    def cool(self, finish=True):
        self._racks.shutdown(finish)


class Rota:
    def __init__(self):
        self._ovens = {}
        self._ovens_latch = self._new_latch()
        self._recipes = {}
        self._recipes_latch = self._new_latch()
        self.open = True

    def _new_latch(self):
        return threading.RLock()

    def add_oven(self, label, oven):
        with self._ovens_latch:
            self._ovens[label] = oven

    def plan(self, title, recipe, label):
        with self._recipes_latch:
            self._recipes[title] = recipe
        with self._ovens_latch:
            return self._ovens[label].bake(recipe)

    def planned(self):
        with self._recipes_latch:
            return sorted(self._recipes)

    def close(self, finish=True):
        self.open = False
        with self._recipes_latch, self._ovens_latch:
            for oven in self._ovens.values():
                oven.cool(finish)
            self._recipes.clear()


def main():
    rota = Rota()
    rota.add_oven("stone", Oven(2))

    def rye():
        time.sleep(0.3)
        print("today:", rota.planned())

    rota.plan("rye", rye, "stone")
    rota.close()


if __name__ == "__main__":
    main()
