"""Takes one file through the stages, from its slice to graded findings."""
