# expect: nothing
import queue


def bfs(graph, source):
    frontier = queue.Queue()
    frontier.put(source)
    seen = {source}
    while frontier.qsize() > 0:
        node = frontier.get()
        yield node
        for child in graph[node]:
            if child not in seen:
                seen.add(child)
                frontier.put(child)


assert list(bfs({1: [2, 3], 2: [3], 3: []}, 1)) == [1, 2, 3]
