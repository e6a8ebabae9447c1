"""sounddevice, whose streams call back on PortAudio's thread."""

from qlint.library.rows import Library

LIBRARY = Library(packages=("sounddevice",), calls_back_on="thread")
