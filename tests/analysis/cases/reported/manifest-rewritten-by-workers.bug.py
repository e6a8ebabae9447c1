# expect: unguarded-shared-state
import json
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor


class Manifest:
    def __init__(self, path):
        self.path = path
        self._save({})

    def load(self):
        with open(self.path) as f:
            return json.load(f)

    def _save(self, data):
        with open(self.path, "w") as f:
            json.dump(data, f)

    def record(self, name):
        data = self.load()
        time.sleep(0.01)
        data[name] = "done"
        self._save(data)


class Downloader:
    def __init__(self, manifest):
        self.manifest = manifest

    def fetch(self, name):
        self.manifest.record(name)


with tempfile.TemporaryDirectory() as folder:
    manifest = Manifest(os.path.join(folder, "manifest.json"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Downloader(manifest).fetch, "abcdefgh"))
    assert len(manifest.load()) == 8
