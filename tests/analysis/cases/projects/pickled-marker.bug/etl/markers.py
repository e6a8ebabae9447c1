END = object()
