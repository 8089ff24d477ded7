"""Requests to forget. They only propose, and the user sees what would go."""

import re

from mia.language.clauses import clauses
from mia.language.terms import terms
from mia.llm.offline.answers import meant_by
from mia.llm.offline.scripts import FORGET, REMIND, Script, call, say, trimmed
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import CORRECTS

_SLOT = ("subject", "attribute", "value")


def forget_request(words: str) -> Script | None:
    return _forget(asked) if (asked := FORGET.search(words)) and terms(trimmed(asked["what"])) else None


def forget_follow_up(words: str, reply: str) -> Script | None:
    """For "forget that", and for an answer to `reply` that is no plain yes or no."""
    if asked := list(FORGET.finditer(words)):
        is_quoted = any(each.mood == "quotation" for each in clauses(words))
        return None if is_quoted or any(terms(trimmed(each["what"])) for each in asked) else _forget(asked[0])
    answers = re.search(r"(?i)^(y[eu]\w+|ok\w*|sure)\b|\b(?:no|nah|wait|keep|leave|don'?t)\b", words)
    if (
        answers
        and "?" not in words
        and not (REMIND.search(words) or propose(words))
        and "Nothing is erased yet" in reply
    ):  # a remark will say that nothing was erased
        return say("Ask me again, and then answer just “yes”." if answers[1] else "All right.")
    return None


def _forget(asked: re.Match[str]) -> Script:
    what, results = trimmed(asked["what"].partition(",")[0]), []
    if re.fullmatch(r"(?i)everything(?: you .*)?|all(?: of)?(?: it| my \w+)?", what):
        return "Say what to forget, as in “Forget where I live”. `mia forget --all` erases everything."
    if re.fullmatch(r"(?i)it|that|this|", what):  # the rest of the message may say what
        what = FORGET.sub("", asked.string).rpartition(" about ")[2].strip()
        what = what if terms(CORRECTS.sub("", what)) else "that"
    elif not re.match(r"(?i)(?:where|what|who|when|which|how) ", what):
        results = yield [("forget", each) for each in _named(what)]
    found = yield from call("answer_from_knowledge", question=what)
    rows = meant_by(found, what)
    facts = [{part: row[part] for part in _SLOT} for row in rows if row["kind"] == "fact"]
    notes = [{"note_id": row["note_id"]} for row in rows if "note_id" in row]
    labels = [row["id"] for row in rows if row["kind"] == "message"]
    messages = [{"message_ids": labels}] if labels else []
    if any(each.rows or "shared space" in each.content for each in results):
        more = messages if facts else []  # these corrected the facts
    elif not (more := [*facts, *notes, *messages]) and not found.failed:
        return "I have no such fact. `mia facts` lists what I know."
    if more:
        results += yield [("forget", each) for each in more]
    if shared := re.search(r"only in the shared space ([\w-]+)", "".join(each.content for each in results)):
        return f"I can't forget that here, since I read it in the shared space {shared[1]}."
    return "I can forget that." if any(each.rows for each in results) else "I couldn't look that up."


def _named(words: str) -> list[dict[str, str]]:
    """A whole statement, "my bank", "Tove's nickname" or "Tove"."""
    if stated := propose(words):
        return [each.model_dump(include=set(_SLOT)) for each in stated]
    owned = re.fullmatch(r"(.+)['’]s (.+)", words) or re.fullmatch(r"(my) (.+)", words, re.IGNORECASE)
    return [{"subject": owned[1], "attribute": owned[2]} if owned else {"subject": words}]
