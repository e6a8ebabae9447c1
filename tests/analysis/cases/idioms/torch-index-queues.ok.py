# expect: nothing
import multiprocessing
import queue


def loop(index_queue, data_queue, done):
    while True:
        try:
            r = index_queue.get(timeout=1)
        except queue.Empty:
            continue
        if r is None:
            break
        if done.is_set():
            continue
        data_queue.put((r, r))
    data_queue.cancel_join_thread()


def main():
    data, done = multiprocessing.Queue(), multiprocessing.Event()
    queues, workers = [], []
    for _ in range(2):
        q = multiprocessing.Queue()
        q.cancel_join_thread()
        w = multiprocessing.Process(target=loop, args=(q, data, done), daemon=True)
        w.start()
        queues.append(q)
        workers.append(w)
    for i in range(4):
        queues[i % 2].put(i)
    for i in range(4):
        data.get()
    done.set()
    for q in queues:
        q.put(None)
    for w in workers:
        w.join(timeout=1)


if __name__ == "__main__":
    main()
