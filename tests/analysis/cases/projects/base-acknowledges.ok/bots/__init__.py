from .echo import *
