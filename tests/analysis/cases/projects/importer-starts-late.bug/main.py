# expect: full-queue-deadlock
from sources import load_into
from writers import WriterPool

pool = WriterPool()
load_into(pool)
with pool:
    print("importing")
assert len(pool.written) == 100
