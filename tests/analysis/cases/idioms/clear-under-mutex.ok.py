# expect: nothing
import queue


def discard_pending(q):
    with q.mutex:
        q.unfinished_tasks -= len(q.queue)
        q.queue.clear()
        if not q.unfinished_tasks:
            q.all_tasks_done.notify_all()
        q.not_full.notify_all()


playlist = queue.Queue(5)
playlist.put("song")
discard_pending(playlist)
playlist.join()
