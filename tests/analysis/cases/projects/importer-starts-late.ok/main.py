# expect: nothing
from sources import load_into
from writers import WriterPool

pool = WriterPool()
with pool:
    load_into(pool)
    print("importing")
assert len(pool.written) == 100
