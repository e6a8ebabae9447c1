# expect: nothing
import queue
import threading
import time


class Prompter:
    def __init__(self):
        self.phrases = queue.Queue(maxsize=30)
        threading.Thread(target=self._speak, daemon=True).start()

    def _speak(self):
        while True:
            phrase = self.phrases.get()
            try:
                time.sleep(0.05)
                print(phrase)
            finally:
                self.phrases.task_done()

    def say(self, phrase, interrupt=False):
        if interrupt:
            while True:
                try:
                    self.phrases.get_nowait()
                except queue.Empty:
                    break
                self.phrases.task_done()
        self.phrases.put(phrase)


if __name__ == "__main__":
    prompter = Prompter()
    for metres in (500, 400, 300, 200, 100):
        prompter.say(f"turn left in {metres} metres")
    prompter.say("rerouting", interrupt=True)
    prompter.phrases.join()
