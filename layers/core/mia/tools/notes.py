"""The tools that write and read notes."""

from datetime import date, datetime, time
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from mia.errors import InvalidInput, MiaError
from mia.language.passages import shorten
from mia.memory.notes import Note, note_ref
from mia.memory.recall.hits import from_note
from mia.tools.tool import MAX_RESULT, Outcome, TurnContext, tool

_LONGEST_SHOWN = 2 * MAX_RESULT


@tool(writes=True, repeatable=True)
def write_note(
    title: str,
    content: str,
    context: TurnContext,
    tags: list[str] | None = None,
    replaces: Annotated[str | None, Field(description="The note_id of a note to rewrite whole.")] = None,
) -> Outcome:
    """Save or change a note or list, in Markdown, when the user asks for that."""
    notes, rewrote = context.memory.notes, None
    if old := notes.get([replaces or ""]).get(replaces or ""):
        tags = old.tags if tags is None else tags
        if not set(old.content.splitlines()) <= set(content.splitlines()):
            _require_read_whole(old, context)
            notes.keep_version(old)
            rewrote = old.title
    note = notes.write(
        title, content, author=context.user, key=context.key, tags=tags or (), replaces=replaces or ""
    )
    saved = notes.get([note.id]).get(note.id)
    if not saved or saved.content != content:
        raise MiaError("The note could not be read back after it was written.")
    evidence = from_note(saved).evidence.model_copy(update={"text": shorten(content, 2000)})
    return Outcome(text="Saved the note.", evidence=[evidence], wrote=[note_ref(note.id)], rewrote=rewrote)


def _require_read_whole(note: Note, context: TurnContext) -> None:
    """Recall shows one passage of a long note, which a model may take for all of it."""
    if len(note.content) > _LONGEST_SHOWN:
        raise InvalidInput(
            "That note is too long to be read whole here. The user can edit it in the web app."
        )
    if any(
        hit.ref == note_ref(note.id) and note.content.strip() not in hit.text for hit in context.seen.values()
    ):
        raise InvalidInput("You have seen only a part of that note. Read it with read_notes first.")


@tool
def read_notes(
    context: TurnContext,
    query: Annotated[str | None, Field(description="Words that it must all contain.")] = None,
    title: str | None = None,
    tag: str | None = None,
    since: date | None = None,
    until: date | None = None,
    limit: Annotated[int, Field(ge=1, le=50)] = 10,
    earlier: Annotated[bool, Field(description="Also the texts that you replaced.")] = False,
) -> Outcome:
    """Read saved notes whole, the last written first. Every filter is optional."""
    zone = context.memory.profile(context.user).zone
    notes = context.memory.notes.find(
        words=query or "",
        title=title or "",
        tag=tag or "",
        since=datetime.combine(since, time.min, zone) if since else None,
        until=datetime.combine(until, time.max, zone) if until else None,
        limit=limit + 1,
    )
    if not notes:
        return Outcome(text="No note matches.")
    shown = notes[:limit]
    room = _LONGEST_SHOWN // len(shown)
    lines = ["Found these notes."]
    if len(notes) > limit:
        lines.append("There are more: narrow the filters to see them.")
    if any(len(note.content) > room for note in shown):
        lines.append("Notes ending in … are cut short. Don't replace a note that you haven't read whole.")
    evidence = [
        from_note(each).evidence.model_copy(update={"text": shorten(each.content, room)}) for each in shown
    ]
    versions = [
        {"note": note_ref(note.id), "written": f"{each.updated:%Y-%m-%d %H:%M}", "text": each.content}
        for note in (shown if earlier else ())
        for each in context.memory.notes.versions(note.id)
    ]
    fitting = [
        each
        for each, size in zip(versions, accumulate(len(each["text"]) for each in versions), strict=True)
        if size <= _LONGEST_SHOWN
    ]
    if earlier:
        lines.append(f"Of their {len(versions)} earlier texts, {len(fitting)} are shown, the latest first.")
    return Outcome(text=" ".join(lines), evidence=evidence, data={"earlier": fitting} if fitting else {})
