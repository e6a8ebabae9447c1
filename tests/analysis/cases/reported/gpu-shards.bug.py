# expect: too-few-sentinels
import multiprocessing as mp
from functools import partial

DEVICES = ["gpu0", "gpu1"]
PER_DEVICE = 2


def infer(device, jobs):
    for job in iter(jobs.get, "STOP"):
        print(device, job)


def main():
    jobs = mp.Queue(16)
    procs = []
    for device in DEVICES:
        for _ in range(PER_DEVICE):
            procs.append(mp.Process(target=partial(infer, device), args=(jobs,)))
            procs[-1].start()
    for n in range(8):
        jobs.put(n)
    for _ in DEVICES:
        jobs.put("STOP")
    for proc in procs:
        proc.join()


if __name__ == "__main__":
    main()
