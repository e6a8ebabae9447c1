# expect: join-before-drain
from contextlib import contextmanager
from multiprocessing import Process, Queue


def build(section, out):
    urls = [f"/{section}/article-{n}.html" for n in range(20000)]
    out.put((section, urls))


@contextmanager
def running(processes):
    for process in processes:
        process.start()
    try:
        yield
    finally:
        for process in processes:
            process.join()


def sitemap(sections):
    out = Queue(maxsize=8)
    builders = [Process(target=build, args=(name, out)) for name in sections]
    with running(builders):
        print("building", len(builders), "sections")
    return dict(out.get() for _ in builders)


if __name__ == "__main__":
    for name, urls in sitemap(["news", "sport"]).items():
        print(name, len(urls))
