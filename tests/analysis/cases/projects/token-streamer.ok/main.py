# expect: nothing
import threading

from model import generate
from streamer import Streamer

streamer = Streamer()
threading.Thread(target=generate, args=([0, 1, -1, 2], streamer), daemon=True).start()
assert "".join(streamer) == "abc"
