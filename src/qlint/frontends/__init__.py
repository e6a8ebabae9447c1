"""The ways to call qlint. Each is a thin layer over `qlint.linting.lint.lint`."""
