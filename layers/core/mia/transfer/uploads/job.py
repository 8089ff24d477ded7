"""The jobs of a transfer: one run of work on it, or its removal when it expires."""

from mia.agent.runtime import Runtime
from mia.erasure.waiting import wait_until_open
from mia.errors import MiaError, Unavailable
from mia.incidents import apology, log_incident
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import TRANSFERS
from mia.stores.jobs import Lane, Pending, cause
from mia.stores.leases import Lease, Paused
from mia.stores.ports import Conflict
from mia.transfer.uploads.requests import Transfers
from mia.transfer.uploads.run import TransferRun


def work_on_transfer(runtime: Runtime, pending: Pending) -> None:
    memory, (id,) = wait_until_open(runtime).memory, pending.job.refs
    if pending.lane is Lane.EXPIRE:
        Transfers(memory).remove(id)
        memory.jobs.finish(pending)
        return
    lease = Lease(memory.jobs, pending, None)
    try:
        lease.check()
        _work(memory, id, lease)
    except (Paused, Conflict):
        lease.release()  # whoever looks next sees what became of the transfer
    finally:
        stored = TRANSFERS.get(memory.table, id)
        if stored is None or (stored.record.kind == "export" and not stored.record.pieces):
            memory.blobs.clear(id)  # removed or begun again meanwhile, perhaps just before this stored a file


def _work(memory: Memory, id: str, lease: Lease) -> None:
    # These load the archive's format and every importer, which the other lanes can do without.
    from mia.transfer.uploads.incoming import work_on_import
    from mia.transfer.uploads.outgoing import work_on_export

    stored = TRANSFERS.get(memory.table, id)
    if stored is None or stored.record.status != "running":
        memory.jobs.finish(lease.pending)
        return
    run, record = TransferRun(memory, stored, lease), stored.record
    record.error = None
    try:
        (work_on_import if record.kind == "import" else work_on_export)(run)
    except (Paused, Conflict):
        raise
    except Unavailable as error:
        record.error = cause(error)
        run.save()
        memory.jobs.fail(lease.pending, error)
        return
    except MiaError as error:
        record.status, record.error = "failed", cause(error)
    except Exception as error:  # noqa: BLE001 - logged, and told as an incident
        record.status, record.error = "failed", apology(log_incident(error))
    run.save()
    if record.status == "completed":
        memory.blobs.clear(id if record.kind == "import" else f"{id}/pieces")
    if record.status == "running":
        lease.release()
    else:
        memory.jobs.finish(lease.pending)
