# expect: nothing
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

TREE = {
    "/": (1, ["/a", "/b"]),
    "/a": (2, ["/a/x", "/a/y"]),
    "/b": (3, []),
    "/a/x": (4, []),
    "/a/y": (5, []),
}


def measure(root):
    total = 0
    with ThreadPoolExecutor(max_workers=1) as pool:

        def visit(path):
            size, children = TREE[path]
            return size, [pool.submit(visit, child) for child in children]

        pending = {pool.submit(visit, root)}
        while pending:
            finished, pending = wait(pending, return_when=FIRST_COMPLETED)
            for future in finished:
                size, more = future.result()
                total += size
                pending.update(more)
    return total


assert measure("/") == 15
