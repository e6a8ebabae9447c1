import threading

from structures import UniqueQueue


class LinkChecker:
    def __init__(self):
        self._links = UniqueQueue(50)
        self.checked = []
        threading.Thread(target=self._check, daemon=True).start()

    def _check(self):
        while True:
            link = self._links.get()
            try:
                self.checked.append(link)
            finally:
                self._links.task_done()

    def check(self, links):
        for link in links:
            self._links.put(link)
        self._links.join()
        return self.checked
