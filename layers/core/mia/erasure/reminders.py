"""Plans which reminders go. One goes whole, since half of it would remind no one of anything."""

from collections.abc import Callable, Container, Iterator

from mia.erasure.plan import ErasurePlan
from mia.erasure.repeats import Tie
from mia.erasure.report import Mention, PreviewItem
from mia.memory.reminders.records import REMINDERS, Reminder, reminder_ref


def take_reminders(plan: ErasurePlan, goes: Callable[[Reminder], bool]) -> None:
    for reminder in filter(goes, _all(plan)):
        _take(plan, reminder)


def find_in_reminders(plan: ErasurePlan, conversations: Container[str | None] | None) -> None:
    """Take those that repeat an erased fact, and list those that mention it.

    `conversations` are where it was stated. With None, only added mentions are taken.
    """
    for reminder in _all(plan):
        ref, text = reminder_ref(reminder.id), reminder.text
        if not plan.repeats.mentioning(text):
            continue
        tie = Tie.NEAR if reminder.conversation_id in (conversations or ()) else Tie.NONE
        is_a_repeat = conversations is not None and plan.repeats.stating(text, reminder.speaker, tie)
        if is_a_repeat or ref in plan.target.also:
            _take(plan, reminder)
        else:
            plan.mentions[ref] = Mention(kind="reminder", id=reminder.id, item=_item(reminder))


def _all(plan: ErasurePlan) -> Iterator[Reminder]:
    return (each.record for each in plan.pace.paced(REMINDERS.scan(plan.memory.table)))


def _take(plan: ErasurePlan, reminder: Reminder) -> None:
    plan.take(reminder_ref(reminder.id), _item(reminder))
    plan.words[reminder_ref(reminder.id)] = reminder.text


def _item(reminder: Reminder) -> PreviewItem:
    return PreviewItem(
        kind="reminder", ref=reminder_ref(reminder.id), text=reminder.text, speaker=reminder.speaker
    )
