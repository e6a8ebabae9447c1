# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor


def generate(prompt, on_token):
    for word in prompt.split():
        if word == "boom":
            raise RuntimeError(word)
        on_token(word)


def stream(prompt):
    tokens = queue.Queue(8)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(generate, prompt, tokens.put)
        future.add_done_callback(tokens.put)
        while (token := tokens.get()) is not future:
            yield token
        future.result()


assert list(stream("a b c")) == ["a", "b", "c"]
try:
    list(stream("a boom"))
except RuntimeError:
    print("surfaced")
