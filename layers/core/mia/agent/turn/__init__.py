"""One turn: what is stored of it, how it begins and ends, and what callers see."""
