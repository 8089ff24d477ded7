"""The rows of erasures' manifests, which a space reads to leave out what is being erased."""

from pydantic import BaseModel

from mia.stores.ports import Key, Table
from mia.stores.records import Collection


class Marks(BaseModel):
    kind: str
    ids: list[str]


MARKS = Collection("erasure-marks", Marks)


def hidden_by(table: Table, erasure_id: str) -> set[Key]:
    rows = MARKS.range(table, f"{erasure_id}-hidden-")
    return {Key(*each.split(" ")) for row in rows for each in row.record.ids}
