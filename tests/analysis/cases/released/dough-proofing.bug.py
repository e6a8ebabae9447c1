# expect: called-target
import sys
import time
from concurrent.futures import ThreadPoolExecutor

BATCHES = ["rye", "spelt", "barley", "oat"]
FOLDS = 3
REST = 0.15


def note(batch, fold):
    stamp = time.strftime("%H:%M:%S")
    print(f"{stamp} {batch}: fold {fold}")


def proof(batch, rest, folds):
    fold = 0
    while fold < folds:
        time.sleep(rest)
        fold += 1
        note(batch, fold)


def morning_shift():
    racks = ThreadPoolExecutor(8)
    for batch in BATCHES:
        racks.submit(proof(batch, REST, FOLDS))
    racks.shutdown()


def main():
    began = time.monotonic()
    morning_shift()
    took = time.monotonic() - began
    if took > 3 * FOLDS * REST:
        sys.exit(f"the ovens went cold: proofing took {took:.1f}s")


if __name__ == "__main__":
    main()
