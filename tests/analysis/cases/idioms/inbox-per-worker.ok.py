# expect: nothing
import multiprocessing as mp


def shard(inbox):
    while (key := inbox.get()) is not None:
        print(key)


if __name__ == "__main__":
    shards = []
    for _ in range(2):
        inbox = mp.Queue(4)
        proc = mp.Process(target=shard, args=(inbox,))
        proc.start()
        shards.append((proc, inbox))
    for key in range(10):
        shards[key % 2][1].put(key)
    for proc, inbox in shards:
        inbox.put(None)
        proc.join()
