- id: qlint
  name: qlint
  description: Find races, hangs and leaks in Python's queues and worker pools
  entry: qlint --force-exclude
  language: python
  # pre-commit's own Python. A repository's default_language_version may be too old for qlint.
  language_version: python3
  types_or: [python, jupyter]
  # One process parses a module once, however many of the named files need it.
  require_serial: true
- id: qlint-fix
  name: qlint-fix
  description: Apply qlint's safe fixes, and report what is left
  entry: qlint --force-exclude --fix
  language: python
  language_version: python3
  types_or: [python, jupyter]
  require_serial: true
