# expect: nothing
import gevent, gevent.queue

q = gevent.queue.Queue(4)


def forever():
    while True:
        print(q.get())


def once():
    q.put(1)


gevent.wait([gevent.spawn(forever), gevent.spawn(once)], count=1)
