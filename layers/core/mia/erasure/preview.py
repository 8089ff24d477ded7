"""An erasure's plans, as the user sees them before anything goes."""

from collections.abc import Iterator, Sequence

from mia.erasure.plan import ErasurePlan
from mia.erasure.report import Erasure, PreviewItem, Removed
from mia.erasure.wipe import contents
from mia.language.passages import shorten
from mia.memory.spaces.transfers import TRANSFERS

_MOST_ITEMS = 1000
_MOST_MENTIONS = 100
_LONGEST_TEXT = 1000
_ORDER = (
    "fact",
    "note",
    "version",
    "document",
    "reminder",
    "message",
    "passage",
    "reply",
    "title",
    "details",
)


def preview(plans: Sequence[ErasurePlan]) -> Erasure:
    own, *readers = plans
    items = sorted(own.items.values(), key=lambda item: (_ORDER.index(item.kind), item.ref))
    for plan in readers:
        elsewhere = {"text": "", "speaker": None, "space": plan.memory.space.name}
        items += (plan.items[ref].model_copy(update=elsewhere) for ref in sorted(plan.items))
    # The reply that shows a preview is no part of it, though it goes too. Nor are the quotations under
    # replies, which are only copies, and which any search meanwhile adds to.
    asking = f"turn/{own.target.asked_in}"
    listed = [item.model_dump() for item in items if item.ref != asking and item.kind != "details"]
    mentions = [
        each.model_copy(update={"item": _brief(each.item)})
        for ref, each in sorted(own.mentions.items())
        if each.item and not own.is_gone(ref) and not own.is_gone(f"note/{each.id}")
    ]
    notices = [*dict.fromkeys(own.notices), *_on_transfers(own)]
    for found, most, what in ((items, _MOST_ITEMS, "things that go"), (mentions, _MOST_MENTIONS, "mentions")):
        if len(found) > most:
            notices.append(f"Of the {len(found):,} {what}, the first {most:,} are listed.")
    whole_space = contents(own.memory, own.pace) if own.target.kind == "space" else Removed()
    return Erasure(
        status="preview",
        removed=sum((plan.removed for plan in plans), whole_space),
        items=[_brief(item) for item in items[:_MOST_ITEMS]],
        shown=own.memory.space.digest(listed, whole_space.model_dump(), length=12),
        still_mentioned_in=mentions[:_MOST_MENTIONS],
        notices=notices,
    )


def _brief(item: PreviewItem) -> PreviewItem:
    return item.model_copy(update={"text": shorten(item.text, _LONGEST_TEXT)})


def _on_transfers(plan: ErasurePlan) -> Iterator[str]:
    states = {(each.kind, each.status) for _, each, _ in TRANSFERS.scan(plan.memory.table)}
    is_a_wipe = plan.target.kind == "space"
    if ("export", "completed") in states:
        yield "A finished export that is stored here goes too."
    if ("export", "running") in states and is_a_wipe:
        yield "An export is under way, and erasing everything ends it unfinished."
    if states & {("import", "waiting"), ("import", "running")}:
        fate = "ends too" if is_a_wipe else "goes on: its file is not looked through"
        yield f"An import is under way, and {fate}."
