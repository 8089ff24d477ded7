"""The Lambda functions, a folder each. They parse, delegate and answer."""

import gc

# A cold start creates many long-lived objects, which the garbage collector would scan again and again.
gc.set_threshold(20_000)
