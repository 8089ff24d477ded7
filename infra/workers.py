"""How many functions may work on each queue at once."""

WORKERS = {"extract": 20, "index": 10, "bulk": 2, "deliver": 10}
"""The caps keep background work from using up the account's concurrency or the model's quota."""

ENOUGH_CONCURRENCY = 2 * sum(WORKERS.values())
_FEWEST = 2  # the lowest cap that Lambda takes


def workers_within(concurrency: int) -> dict[str, int]:
    """The caps for an account that may run this many functions. Half are left for requests and turns."""
    share = min(concurrency / ENOUGH_CONCURRENCY, 1)
    return {queue: max(int(most * share), _FEWEST) for queue, most in WORKERS.items()}
