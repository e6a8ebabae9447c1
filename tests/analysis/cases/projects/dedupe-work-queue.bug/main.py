# expect: queue-internals
from checker import LinkChecker

assert LinkChecker().check(["/a", "/b", "/a"]) == ["/a", "/b"]
