# expect: nothing
import queue
from typing import Annotated
from fastapi import Depends, FastAPI
from fastapi.testclient import TestClient

app = FastAPI()
app.state.models = queue.Queue(maxsize=1)
app.state.models.put(str.upper)


def borrow_model():
    model = app.state.models.get()
    try:
        yield model
    finally:
        app.state.models.put(model)


@app.get("/translate/{word}")
def translate(word: str, model: Annotated[object, Depends(borrow_model)]):
    return {"word": model(word)}


with TestClient(app) as client:
    for word in ("one", "two", "three"):
        assert client.get(f"/translate/{word}").json() == {"word": word.upper()}
