import pytest


def seeds(count, *, quick):
    """Runs a test with each `seed`. Only the first few are in `make quick`."""
    slow = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, count)]
    return pytest.mark.parametrize("seed", [*range(quick), *slow])
