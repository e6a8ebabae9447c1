# expect: sentinel-skipped-on-error
import multiprocessing


def isolated(fn):
    def call(*args):
        ctx = multiprocessing.get_context("fork")
        reply = ctx.Queue()

        def child():
            reply.put((True, fn(*args)))

        proc = ctx.Process(target=child)
        proc.start()
        ok, value = reply.get()
        proc.join()
        if not ok:
            raise value
        return value

    return call


@isolated
def ratio(a, b):
    return a / b


try:
    ratio(1, 0)
except ZeroDivisionError:
    print("reported")
