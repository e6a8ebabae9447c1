- id: qlint
  name: qlint
  description: Find races, hangs and leaks in Python's queues and worker pools
  entry: qlint
  language: python
  types: [python]
  # One process parses a module once, however many of the named files need it.
  require_serial: true
