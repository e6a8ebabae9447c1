# expect: borrowed-item-not-returned
import threading


class Registry:
    def __init__(self):
        self._guard = threading.Lock()
        self._names = set()

    def register(self, name):
        self._guard.acquire()
        if name in self._names:
            return False
        self._names.add(name)
        self._guard.release()
        return True

    def names(self):
        with self._guard:
            return sorted(self._names)


def load_plugins(registry, names):
    for name in names:
        if not registry.register(name):
            print("duplicate plugin", name)


registry = Registry()
loader = threading.Thread(target=load_plugins, args=(registry, ["csv", "xml", "csv"]))
loader.start()
loader.join()
assert registry.names() == ["csv", "xml"]
