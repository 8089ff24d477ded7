"""A module for each file format, with a `read(file, options)` and a line in `registry.FORMATS`."""
