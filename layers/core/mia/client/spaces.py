"""Reading and changing spaces' settings, on stores that this process can reach."""

from dataclasses import dataclass
from functools import cached_property

from mia.client.shapes import SpaceChanges, SpaceState
from mia.errors import NotFound
from mia.factory import Home
from mia.memory.spaces.sharing import Shares, shares
from mia.memory.spaces.space import space_exists, space_names, stored_record
from mia.usage.meter import Meter
from mia.usage.tally import UsageCounter


@dataclass
class Spaces:
    home: Home

    def all(self) -> list[SpaceState]:
        return [self.describe(name) for name in space_names(self.home.stores)]

    def get(self, name: str) -> SpaceState:
        if not space_exists(self.home.stores, name):
            raise NotFound(f"There is no space {name}.")
        return self.describe(name)

    def configure(self, name: str, changes: SpaceChanges) -> SpaceState:
        self.home.runtime(name).memory.space.update(**changes.model_dump(exclude_unset=True))
        return self.describe(name)

    def describe(self, name: str) -> SpaceState:
        stores, settings = self.home.stores, self.home.settings
        record = stored_record(stores, name)
        return SpaceState(
            name=name,
            mode=record.mode or settings.mode,
            reads=self._shares.read_by(name),
            read_by=self._shares.readers.get(name, []),
            daily_tokens=Meter(name, stores, settings).allowance,
            used_today=UsageCounter(stores).tokens_today(name),
            instructions=record.instructions or None,
        )

    @cached_property
    def _shares(self) -> Shares:
        return shares(self.home.stores)
