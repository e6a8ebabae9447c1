# expect: nothing
import gevent
from gevent.queue import Queue


class LinkChecker:
    def __init__(self, size=4):
        self.links = Queue(10)
        self.checked = []
        self.greenlets = [gevent.spawn(self._check) for _ in range(size)]

    def _check(self):
        for link in self.links:
            gevent.sleep(0.01)
            self.checked.append(link)

    def finish(self):
        for _ in self.greenlets:
            self.links.put(StopIteration)
        gevent.joinall(self.greenlets, raise_error=True)


checker = LinkChecker()
for page in ("/", "/about", "/blog"):
    checker.links.put(page)
checker.finish()
assert len(checker.checked) == 3
