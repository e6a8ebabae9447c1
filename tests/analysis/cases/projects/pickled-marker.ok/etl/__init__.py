from .driver import load
