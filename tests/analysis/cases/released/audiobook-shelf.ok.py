# expect: nothing
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

PASSAGE = 8


def gather(jobs):
    done, failed = {}, {}
    for job in as_completed(jobs):
        try:
            done[jobs[job]] = job.result()
        except Exception as error:
            failed[jobs[job]] = repr(error)
    return done, failed


class Studio:
    def __init__(self):
        self.readers = self._hire()

    @property
    def headcount(self):
        return 3

    def _hire(self):
        return ThreadPoolExecutor(max_workers=self.headcount)


class AudioStudio(Studio):
    def __init__(self, style):
        super().__init__()
        self.style = style
        self.passage_readers = self._hire()

    def _read_passage(self, text, start):
        return text[start : start + PASSAGE].upper()

    def _read_in_passages(self, text):
        jobs = {}
        for start in range(0, len(text), PASSAGE):
            job = self.passage_readers.submit(self._read_passage, text=text, start=start)
            jobs[job] = start
        done, failed = gather(jobs)
        if failed:
            raise RuntimeError(f"some passages failed: {failed}")
        return "".join(done[start] for start in sorted(done))

    def _read_book(self, text):
        time.sleep(0.1)
        if self.style == "passages":
            return self._read_in_passages(text)
        return text.upper()

    def read_shelf(self, books):
        running = {}
        for title, text in books.items():
            running[title] = self.readers.submit(self._read_book, text=text)
        return {title: job.result() for title, job in running.items()}


def main():
    books = {f"volume {number}": "once upon a time " * 3 for number in range(5)}
    print(sorted(AudioStudio("passages").read_shelf(books)))


if __name__ == "__main__":
    main()
