"""A file for each library. Adding one is all that it takes to teach qlint the library."""
