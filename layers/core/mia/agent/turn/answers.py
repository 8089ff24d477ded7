"""Makes a turn's answer: the model's text with code's remarks, or a reply from the record alone."""

from collections.abc import Container, Sequence

from mia.agent.turn.calls import Call
from mia.agent.turn.failures import action_name, failed_actions, failure_remarks
from mia.agent.turn.records import Answer, Remark, Status
from mia.agent.turn.state import TurnState
from mia.language.catalogue import say
from mia.language.citations import numbered, without_citations, without_half_citation
from mia.language.passages import shorten
from mia.memory.recall.hits import Evidence
from mia.memory.reminders.wording import spelled

_QUOTED_PASSAGES = 3


def answer_from(
    state: TurnState,
    text: str,
    language: str,
    remarks: Sequence[Remark] = (),
    status: Status = "completed",
    *,
    is_judged: bool = False,
) -> Answer:
    """Number the citations, and add a remark on each thing that the user must know whatever the text says."""
    text, labels = numbered(text, state.evidence)
    remarks = [
        *remarks,
        *failure_remarks(state, language, is_judged=is_judged),
        *_carried_over(state, language),
        *_on_changes(state, language, text),
    ]
    # In the text too, for a caller that shows nothing else.
    warnings = [f"⚠ {each.text}" for each in remarks if each.kind in ("failure", "warning")]
    return Answer(
        status=status,
        text="\n\n".join(filter(None, [text.strip(), *warnings])),
        citations=[state.evidence[label] for label in labels],
        remarks=remarks,
        language=language,
    )


def answer_from_record(
    state: TurnState,
    reason: str,
    language: str,
    status: Status = "completed",
    *,
    detail: str | None = None,
    quote: bool = False,
    also: Container[str] = (),
) -> Answer:
    """A reply with none of the model's words: the reason, what was done, and perhaps what was found."""
    paragraphs = [reason, *_what_was_done(state, language)]
    found = [f"- {_quoted(hit)} [{label}]" for label, hit in close_evidence(state, also)[:_QUOTED_PASSAGES]]
    if quote and found:
        paragraphs.append("\n".join([say(language, "what_i_found"), *found]))
    cause = [Remark(kind="cause", text=reason, detail=detail)] if detail else []
    return answer_from(state, "\n\n".join(paragraphs), language, cause, status)


def failure(state: TurnState, reason: str, detail: str | None = None) -> Answer:
    """For a turn that can't go on. The reason is a key of the catalogue."""
    language = state.language
    # Nothing works until a wrong key or model name is mended, so that cause is not kept from the reader.
    cause = detail if reason == "model_misconfigured" else None
    text = " ".join(filter(None, [say(language, reason), cause, say(language, "message_kept")]))
    return answer_from_record(state, text, language, "failed", detail=detail)


def stopped_answer(state: TurnState, draft: str) -> Answer:
    """The draft is unchecked, so code says what was done."""
    language = state.language
    done = _what_was_done(state, language)
    if done or failed_actions(state) or state.is_erasing:
        keys = ["stopped"]
    else:
        keys = ["stopped", "nothing_changed"] if state.calls else ["stopped_idle"]
    remarks = [Remark(kind="warning", text=" ".join(say(language, key) for key in keys))]
    remarks += [Remark(kind="unchecked", text=say(language, "unchecked"))] * bool(draft)
    closing = "\n```" * (draft.count("```") % 2)  # or what follows would show as code
    answer = answer_from(
        state, "\n\n".join([without_half_citation(draft) + closing, *done]), language, remarks
    )
    return answer.model_copy(update={"stopped": True})


def close_evidence(state: TurnState, also: Container[str] = ()) -> list[tuple[str, Evidence]]:
    """Current evidence that is relevant or whose label is in `also`: the best first, with its label."""
    written = {ref for call in state.calls for ref in call.outcome.wrote}
    ranked = sorted(state.evidence.items(), key=lambda each: -each[1].score)
    bearing = ((label, hit) for label, hit in ranked if hit.close or label in also)
    return [(label, hit) for label, hit in bearing if not (hit.outdated or hit.ref in written)]


def _carried_over(state: TurnState, language: str) -> list[Remark]:
    """Warn that the previous turn was abandoned, since no one may have read its reply."""
    previous = state.previous
    if not (previous and previous.answer and previous.answer.abandoned):
        return []
    return [
        Remark(kind="warning", text=say(language, "previous_interrupted")),
        *(each for each in previous.answer.remarks if each.kind == "failure"),
    ]


def _on_changes(state: TurnState, language: str, reply: str) -> list[Remark]:
    titles = dict.fromkeys(filter(None, (call.outcome.rewrote for call in state.calls)))
    remarks = [Remark(kind="info", text=say(language, "note_rewritten", title=title)) for title in titles]
    # Once for each reminder, as it last stood.
    schedules = {
        hit.ref: call.outcome.schedule
        for call in state.calls
        if call.result and call.result.writes
        for hit in call.evidence
    }
    for schedule in filter(None, schedules.values()):
        when, *then = (spelled(each, schedule.zone, language) for each in schedule.times)
        text = say(language, "reminder_repeats" if then else "reminder_set", when=when, then="".join(then))
        if then or when not in reply:
            remarks.append(Remark(kind="info", text=text))
    if lapsed := state.lapsed:
        key = "forget_lapsed" if lapsed.tool == "forget" else "approval_lapsed"
        remarks.append(Remark(kind="warning", text=say(language, key, action=action_name(lapsed.tool))))
    return remarks


def _what_was_done(state: TurnState, language: str) -> list[str]:
    """A paragraph, or none."""
    done = dict.fromkeys(f"- {line}" for call in state.calls for line in _done(state, call, language))
    return ["\n".join([say(language, "what_i_did"), *done])] if done else []


def _done(state: TurnState, call: Call, language: str) -> list[str]:
    if not (call.result and call.result.writes):
        return []
    lines = [
        say(language, "saved_note", title=hit.title)
        if hit.kind == "note"
        else say(language, "ended_fact" if hit.outdated else "stored_fact", fact=hit.text)
        for hit in call.evidence
        if hit.ref in call.outcome.wrote and state.labels[hit.ref] in state.evidence  # it was read back
    ]
    is_unsaid = call.ok and not (call.outcome.wrote or call.outcome.stored)
    return [say(language, "action_done", action=action_name(call.request.name))] if is_unsaid else lines


def _quoted(hit: Evidence) -> str:
    text = shorten(" ".join(without_citations(hit.text).split()), 400)
    return text if hit.kind == "fact" else f"{(hit.title or hit.speaker or '').replace('_', ' ')}: “{text}”"
