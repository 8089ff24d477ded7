import pytest

from mia.memory.facts.rows import ASSERTIONS
from mia.stores.local.table import SqliteTable


def break_off(append):
    """Interrupt an append at its last transaction, which is the one that stores the assertion."""
    write = SqliteTable.write

    def fail_the_last(table, writes):
        if any(each.key.partition.startswith(ASSERTIONS.name) for each in writes):
            raise KeyboardInterrupt
        write(table, writes)

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(SqliteTable, "write", fail_the_last)
        with pytest.raises(KeyboardInterrupt):
            append()
