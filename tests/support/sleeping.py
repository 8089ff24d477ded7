"""A laptop's index that behaves as a Serverless collection which has gone to sleep."""

from mia.stores.ports import Asleep


class SleepingIndex:
    """No time passes: a search fails if its timeout is less than the index `needs` to wake."""

    lag = 15

    def __init__(self, open_index):
        self._open_index = open_index
        self.needs, self.failure, self.requests = 20, None, 0
        self.while_waiting = lambda: None

    def of(self, space):
        self._index = self._open_index(space)
        return self

    def replace(self, *arguments):
        self._index.replace(*arguments)

    def search(self, query):
        self.requests += 1
        if self.failure:
            raise self.failure
        if self.needs and query.timeout > 10:
            self.while_waiting()
        if query.timeout < self.needs:
            raise Asleep("It may be waking.")
        self.needs = 0
        return self._index.search(query)


def put_to_sleep(home, monkeypatch):
    index = SleepingIndex(home.stores.index)
    monkeypatch.setattr(home.stores, "index", index.of)
    return index
