from mia import clock
from mia.stores.jobs import Lane
from mia.stores.leases import LEASE_SECONDS
from mia.transfer.formats import markdown
from mia.transfer.uploads import run
from tests.support.api import client_for, ok
from tests.support.waiting import eventually
from tests.transfer.archive.test_transfers import upload, work


def test_a_document_that_is_slow_to_read_keeps_its_worker(home, monkeypatch, advance):
    api, read, jobs = client_for(home), markdown.read, home.runtime("team").memory.jobs

    def slowly(file, options):
        advance(LEASE_SECONDS)
        now = clock.now()
        eventually(lambda: [each for each in jobs.all(Lane.TRANSFER) if each.job.due > now])
        return read(file, options)

    monkeypatch.setattr(markdown, "read", slowly)
    monkeypatch.setattr(run, "_RENEW_EVERY", 0.01)
    address = upload(api, "a.md", b"Tea is free.")
    work(home)
    assert ok(api.get(address))["counts"] == {"documents": 1}
