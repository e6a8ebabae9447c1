# expect: nothing
import collections
import itertools
from concurrent.futures import ThreadPoolExecutor


def imap(fn, source, ahead=4):
    with ThreadPoolExecutor(2) as pool:
        pending = collections.deque()
        for item in source:
            pending.append(pool.submit(fn, item))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


print(list(itertools.islice(imap(str, itertools.count()), 10)))
