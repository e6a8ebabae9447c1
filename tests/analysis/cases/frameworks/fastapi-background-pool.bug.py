# expect: borrowed-item-not-returned
import sqlite3
from queue import LifoQueue
from fastapi import BackgroundTasks, FastAPI
from fastapi.testclient import TestClient

app = FastAPI()
pool = LifoQueue(maxsize=1)
pool.put(sqlite3.connect(":memory:", check_same_thread=False))
totals = []


def tally(raw):
    db = pool.get()
    totals.append(db.execute("select ? + 1", (int(raw),)).fetchone())
    pool.put(db)


@app.post("/tally/{raw}")
async def submit(raw: str, tasks: BackgroundTasks):
    tasks.add_task(tally, raw)
    return {"accepted": True}


with TestClient(app, raise_server_exceptions=False) as client:
    for value in ("1", "two", "3"):
        client.post(f"/tally/{value}")
assert totals == [(2,), (4,)]
