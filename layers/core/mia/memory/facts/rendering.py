"""`learned_facts.md`, `profile.md` and `profile.json`: the ledger for people to read."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import groupby

from mia.language.names import subject_key
from mia.memory.facts.ledger import Ledger, SlotValues
from mia.memory.facts.profile import build_profile
from mia.memory.facts.records import SUBJECT_LENGTH, Fact
from mia.stores.ports import ABSENT, Files
from mia.stores.records import FORMAT, retry_on_conflict

Subjects = dict[str, list[SlotValues]]

_NOTICE = "Mia writes this file from its ledger, and overwrites changes. To correct something, tell Mia."
_SECTION = re.compile(r"^<!-- ([0-9a-f]+) -->\n(.*?)\n*(?=^<!-- |\Z)", re.MULTILINE | re.DOTALL)


def render_changed(ledger: Ledger, files: Files, fact_ids: Iterable[str]) -> None:
    before = ledger.get(fact_ids).keys()
    if before:
        render(ledger, files, before)
    if before - ledger.get(before).keys():
        # A fact was erased during rendering, and may have been written to the files.
        render(ledger, files, afresh=True)


def render(
    ledger: Ledger, files: Files, fact_ids: Iterable[str] | None = None, *, afresh: bool = False
) -> None:
    """Rewrite the parts about these facts' subjects, so that the cost doesn't grow with the space.

    With no ids, or where a file is missing or unreadable, write it whole. `afresh` leaves no earlier version.
    """
    changed = None if fact_ids is None else {id[:SUBJECT_LENGTH] for id in fact_ids}

    def update(path: str, write: Callable[[str, Subjects], str]) -> None:
        file = files.get(path)
        if file and changed is not None and _is_intact(path, file.text):
            text = write(file.text, {id: list(ledger.recent(id)) for id in changed})
        else:
            everything = groupby(ledger.recent(), key=lambda slot: slot.facts[0].id[:SUBJECT_LENGTH])
            text = write("", {id: list(slots) for id, slots in everything})
        if afresh:
            files.delete(path)
            files.put(path, text, ABSENT)
        elif not file or text != file.text:
            files.put(path, text, file.version if file else ABSENT)

    retry_on_conflict(lambda: update("learned_facts.md", _markdown("Learned facts", _facts_section)))
    retry_on_conflict(lambda: update("profile.md", _markdown("Profile", _profile_section)))
    retry_on_conflict(lambda: update("profile.json", _profiles_json))


def _is_intact(path: str, text: str) -> bool:
    if path.endswith(".md"):
        return f"{_NOTICE}\n" in text
    try:
        return isinstance(json.loads(text)["profiles"], dict)
    except (ValueError, KeyError, TypeError):
        return False


def _markdown(title: str, section: Callable[[list[SlotValues]], str]) -> Callable[[str, Subjects], str]:
    def write(text: str, subjects: Subjects) -> str:
        sections = dict(_SECTION.findall(text)) | {id: section(slots) for id, slots in subjects.items()}
        ordered = sorted(sections.items(), key=lambda each: each[1].casefold())
        return f"# {title}\n\n{_NOTICE}\n" + "".join(
            f"\n<!-- {id} -->\n{body}\n" for id, body in ordered if body
        )

    return write


def _facts_section(slots: list[SlotValues]) -> str:
    lines: list[str] = []
    for facts, has_earlier in sorted(slots, key=lambda slot: slot.facts[0].attribute.casefold()):
        lines += map(_line, sorted(facts, key=lambda fact: (fact.ended, fact.stated_at)))
        if has_earlier:
            lines.append(f"- **{_plain(facts[0].attribute)}**: `mia facts --history` has earlier values")
    return "\n".join([f"## {_plain(slots[0].facts[0].subject)}\n", *lines]) if slots else ""


def _line(fact: Fact) -> str:
    value = _plain(fact.value)
    state = f"~~{value}~~, no longer" if fact.ended else value if fact.current else f"{value}, still to come"
    said = f"{_plain(fact.sources[-1].speaker)}, {fact.stated_at:%Y-%m-%d}"
    return f"- **{_plain(fact.attribute)}**: {state} ({said})"


def _profile_section(slots: list[SlotValues]) -> str:
    facts = _facts(slots)
    if not (speaker := _speaker(facts)):
        return ""
    lines = [f"## {_plain(speaker)}\n"]
    for field, value in build_profile(facts):
        if value:
            text = "; ".join(value) if isinstance(value, list) else str(value)
            lines.append(f"- **{field.replace('_', ' ').capitalize()}**: {_plain(text)}")
    return "\n".join(lines)


def _profiles_json(text: str, subjects: Subjects) -> str:
    profiles = json.loads(text)["profiles"] if text else {}
    profiles = {name: each for name, each in profiles.items() if each.get("id") not in subjects}
    for id, slots in subjects.items():
        facts = _facts(slots)
        if speaker := _speaker(facts):
            profiles[speaker] = {"id": id, **build_profile(facts).model_dump()}
    document = {"format": FORMAT, "profiles": dict(sorted(profiles.items()))}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _facts(slots: list[SlotValues]) -> list[Fact]:
    return [fact for slot in slots for fact in slot.facts]


def _speaker(facts: list[Fact]) -> str | None:
    """The subject's id as a speaker, if they have spoken of themselves."""
    speakers = (source.speaker for fact in facts for source in fact.sources)
    return next((each for each in speakers if subject_key(each) == subject_key(facts[0].subject)), None)


def _plain(text: str) -> str:
    """People's text on one line, with no Markdown or HTML in it taking effect."""
    return re.sub(r"([\\`*_\[\]<>~|&#])", r"\\\1", " ".join(text.split()))
