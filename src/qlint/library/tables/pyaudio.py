"""PyAudio, whose streams call back on PortAudio's thread."""

from qlint.library.rows import CallsBack, Library

LIBRARY = Library(
    packages=("pyaudio",), methods={"open": CallsBack("thread", "stream_callback")}, calls_back_on="thread"
)
