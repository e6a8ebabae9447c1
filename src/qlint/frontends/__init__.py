"""The ways to call qlint. Each is a thin layer over `qlint.engine.lint.lint`."""
