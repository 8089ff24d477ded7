"""What the patterns may learn from an import, where no one is watching for their mistakes.

A missed fact costs little, since its text is still found. So only a whole sentence of plain prose
counts, and only if its value is a name or a figure: idioms, such as "my hands are tied", have neither.
"""

import re

from mia.language.clauses import clauses
from mia.language.names import SPEAKER
from mia.llm.offline.statements import is_verb, propose
from mia.llm.proposals import Proposal
from mia.memory.documents.text import prose

_GAP = "{}"
"""Stands for what was cut out, so that the rest of its sentence is not read either."""
_SET_APART = re.compile(
    r"(?s)(```|~~~|\"\"\"|/\*|<!--).*?(?:```|~~~|\"\"\"|\*/|-->|\Z)"
    r"|`[^`\n]*`|[“„«].{0,2000}?(?:[”“»]|\Z)|\"[^\"]{0,2000}\"|(?<!\w)['‘](?:[^'’\n]|['’]\w){0,2000}['’](?!\w)"
)
_CODE_OR_QUOTED = re.compile(r"(?m)[{;]$|^[^\S\n]*(?:[>}$]|//|--\s|#[^# ])|^(?: {4}|\t)\s*[^-*+\d\s]|=|\w\(")
_INTRODUCED = re.compile(r"(?sm):\s*$.*")
# People hand an assistant others' texts to work on, and parts to play.
_MATERIAL = re.compile(
    r"(?ism)(?:^|(?<=[.!?] ))(?:(?:please|now|can you|could you|let['’]s) ){0,3}"
    r"(?:(?:re(?:write|phrase|word|view)|translate|proofread|summari[sz]e|edit|correct|fix|improve|shorten"
    r"|check|(?:reply|respond) to) (?:this|these|the following)"
    r"|pretend|imagine|suppose|role-?play|act as)\b.*"
)
_MARKS = re.compile(r"[{}<>\[\]|\\^~_\"#]")
_NAME = r"[^\W\d_a-zß-ÿ][\w'’.&-]*"
_NUMBER = r"[-$€£¥]?\d[\d.,:/-]*"
_UNIT = rf" ?%|[A-Z]{{1,3}}|(?: {_NAME}| {_NUMBER}){{1,3}}| ?(?:[a-z]+s|[a-z]{{2}})|(?<=\b1) [a-z]+"
_PLAIN = re.compile(rf"{_NAME}(?: (?:{_NAME}|{_NUMBER})){{0,3}}|{_NUMBER}(?:{_UNIT})?")
# These point at what is being discussed, and name no thing: "The problem is Docker", "My guess is 5".
_SHELL_NOUN = re.compile(
    r"(?i)\b(?:answer|bet|catch|concern|culprit|difference|error|example|favou?rite|fix|guess|hope|idea|issue"
    r"|news|one|option|other|output|part|point|problem|question|reason|rest|result|thing|trick|winner|worry)s?$"
)
_THING = re.compile(r"(?i)(?:the|our|my|call me) |.*['’]s? ")


def sure_proposals(text: str, *, is_document: bool) -> list[Proposal]:
    text = _SET_APART.sub(_GAP, text)
    if not is_document:
        text = _INTRODUCED.sub(f" {_GAP}", text)  # what follows "She wrote:" is not the speaker's
        text = _MATERIAL.sub(_GAP, text)
    paragraphs = (each for each in re.split(r"\n\s*\n", text) if not _CODE_OR_QUOTED.search(each))
    text = "\n\n".join(paragraphs)
    text = prose(text) if is_document else text
    if not (proposals := propose(text)):
        return []
    quotes = {each.quote for each in proposals}
    lengths = set(map(len, quotes))
    # In "Bram said, I live in Ghent" the statement does not open its sentence.
    sentences = "\0".join(
        each.text
        for each in clauses(text)
        if any(each.text[:length] in quotes for length in lengths) and not _MARKS.search(each.text)
    )
    return [each for each in proposals if _is_sure(each) and each.quote in sentences]


def _is_sure(proposal: Proposal) -> bool:
    # One capital letter opens any sentence: "Config lives in Vault", "Friday works for Bram".
    is_named = proposal.subject == SPEAKER or re.fullmatch(rf"{_NAME}(?: {_NAME})+", proposal.subject)
    return (
        bool(_PLAIN.fullmatch(proposal.value))
        and bool(is_named or _THING.match(proposal.quote))
        and not is_verb(proposal.attribute)
        and not _SHELL_NOUN.search(proposal.subject if proposal.attribute == "value" else proposal.attribute)
    )
