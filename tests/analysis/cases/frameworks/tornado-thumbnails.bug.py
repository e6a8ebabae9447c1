# expect: too-few-sentinels
import tornado.gen
import tornado.ioloop
import tornado.queues as tq

CONCURRENCY = 3
finished = []


@tornado.gen.coroutine
def resize(jobs):
    while True:
        name = yield jobs.get()
        if name is None:
            return
        yield tornado.gen.sleep(0.01)
        finished.append(name)


@tornado.gen.coroutine
def main():
    jobs = tq.Queue(maxsize=4)
    workers = [resize(jobs) for _ in range(CONCURRENCY)]
    for name in ("a.png", "b.png", "c.png", "d.png"):
        yield jobs.put(name)
    yield jobs.put(None)
    yield workers


tornado.ioloop.IOLoop.current().run_sync(main)
assert len(finished) == 4
