"""The tools that write and read notes."""

from datetime import date, datetime, time
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from mia.errors import Changed, InvalidInput, MiaError, NotFound
from mia.language.passages import shorten
from mia.memory.notes import Note, note_ref
from mia.memory.recall.hits import from_note
from mia.stores.ports import Conflict
from mia.stores.records import retry_on_conflict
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
    """Save a note or list, in Markdown, when the user asks for that."""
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
    return _read_back(context, note, rewrote)


@tool(writes=True)
def edit_note(
    note_id: str,
    new: str,
    context: TurnContext,
    old: Annotated[str, Field(description="The exact text to replace. Omit to add `new` at the end.")] = "",
) -> Outcome:
    """Add to a note, or change or remove a part of it."""
    notes = context.memory.notes

    def attempt() -> Outcome:
        if not (note := notes.get([note_id]).get(note_id)):
            raise NotFound("There is no note with that note_id. Find it with read_notes.")
        content = _edited(note.content, old, new)
        if loses_text := old not in new:
            notes.keep_version(note)
        try:
            saved = notes.write(
                note.title,
                content,
                author=context.user,
                key=context.key,
                tags=note.tags,
                replaces=note_id,
                version=note.version,
            )
        except Changed as error:  # by the call beside this one, perhaps
            raise Conflict(str(error)) from error
        return _saved(saved, note.title if loses_text else None, around=new)

    return retry_on_conflict(attempt)


def _edited(content: str, old: str, new: str) -> str:
    if not old:
        return f"{content.rstrip()}\n{new.strip(chr(10))}"
    if (count := content.count(old)) != 1:
        raise InvalidInput(f"`old` must stand in the note once, and it does {count} times. Read the note.")
    if not new and f"\n{old}\n" in f"\n{content}\n":  # a whole line leaves no gap
        return f"\n{content}\n".replace(f"\n{old}\n", "\n")[1:-1]
    return content.replace(old, new)


def _read_back(context: TurnContext, note: Note, rewrote: str | None) -> Outcome:
    saved = context.memory.notes.get([note.id]).get(note.id)
    if not saved or saved.content != note.content:
        raise MiaError("The note could not be read back after it was written.")
    return _saved(saved, rewrote)


def _saved(note: Note, rewrote: str | None, around: str = "") -> Outcome:
    start = max(0, note.content.find(around) - 1000)
    text = "…" * bool(start) + shorten(note.content[start:], 2000)
    evidence = from_note(note).evidence.model_copy(update={"text": text})
    return Outcome(text="Saved the note.", evidence=[evidence], wrote=[note_ref(note.id)], rewrote=rewrote)


def _require_read_whole(note: Note, context: TurnContext) -> None:
    """Recall shows one passage of a long note, which a model may take for all of it."""
    if len(note.content) > _LONGEST_SHOWN:
        raise InvalidInput("That note is too long to be read whole here. Use edit_note.")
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
