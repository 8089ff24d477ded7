"""Makes an archive one's own that was written under another user name."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from mia.language.names import subject_key, value_key
from mia.memory.documents.records import SPEAKER
from mia.memory.facts.records import Assertion
from mia.transfer.archive.lines import MessageLine
from mia.transfer.importing.items import ImportOptions
from mia.transfer.importing.speech import is_me, require_me

if TYPE_CHECKING:
    from mia.transfer.archive.container import Archive

_PEOPLE = ("speaker", "added_by", "subject")


def check_owner(archive: "Archive", user: str, me: str | None) -> None:
    """Raises `Unanswered` if the importer is none of the archive's people."""
    options, people = ImportOptions(user=user, me=me), set[str]()
    for batch in archive.batches(MessageLine):
        said = (each for each in batch.parse() if each.role == "user")
        people.update(name for each in said for name in (each.speaker, each.added_by) if name)
        if user in people or is_me(options, *people):
            return
    for stated in archive.batches(Assertion):
        people.update(each.source.speaker for each in stated.parse() if not each.source.quote)
    people -= {"", SPEAKER}
    require_me(options, archive.name, user in people or is_me(options, *people), people)


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str

    def apply(self, value: Any) -> Any:
        """To a line of the archive, in place, and to all that it holds."""
        match value:
            case BaseModel():
                for name, inner in value:
                    is_a_person = name in _PEOPLE and isinstance(inner, str)
                    setattr(value, name, self._renamed(inner) if is_a_person else self.apply(inner))
            case list():
                return list(map(self.apply, value))
            case ("fact" | "slot" | "reminder" as kind, subject, *rest):
                return (kind, self._renamed(subject), *rest)
        return value

    def _renamed(self, name: str) -> str:
        person, mark, owned = name.replace("’", "'").partition("'s ")
        return f"{self.new}{mark}{owned}" if subject_key(person) == value_key(self.old) else name
