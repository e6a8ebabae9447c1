# expect: too-few-sentinels
from mailer.pool import Pool

with Pool() as pool:
    for address in ("a@example.org", "b@example.org"):
        pool.outbox.put(address)
