# expect: nothing
import queue
import threading
import time


def purge(pending):
    while True:
        try:
            pending.get_nowait()
        except queue.Empty:
            return
        pending.task_done()


class Speaker:
    def __init__(self):
        self.phrases = queue.Queue(20)
        threading.Thread(target=self._play, daemon=True).start()

    def _play(self):
        while True:
            phrase = self.phrases.get()
            try:
                time.sleep(0.02)
                print(phrase)
            finally:
                self.phrases.task_done()


class Assistant:
    def __init__(self):
        self.speaker = Speaker()

    def say(self, text):
        for word in text.split():
            self.speaker.phrases.put(word)

    def barge_in(self):
        purge(self.speaker.phrases)
        self.speaker.phrases.join()


assistant = Assistant()
assistant.say("this is a rather long answer")
assistant.barge_in()
