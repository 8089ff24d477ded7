"""Working memory: the end of a conversation, as the model's history."""

from mia.language.citations import without_numbers
from mia.language.passages import shorten
from mia.language.terms import estimate_tokens
from mia.llm import types as llm
from mia.memory.conversations.messages import Message, Messages

WINDOW = 40
LONGEST_TEXT = 6000
ANY_NUMBER = 9999
_SUPERSEDED = (
    "(The user discarded my reply, and sends that message again, perhaps edited. The calls above stand:"
    " I won't repeat them, and I'll put right what the edit changes.)"
)

Exchange = list[Message]


def window(messages: Messages, current: Message, tokens: int) -> list[Message]:
    """The latest exchanges that fit. They are kept whole, so that no call loses its result."""
    kept: list[Message] = []
    for exchange in reversed(_exchanges(messages.latest(current.conversation_id, WINDOW), current)):
        tokens -= _tokens(exchange, current.speaker)
        if tokens < 0:
            break
        kept = exchange + kept
    return kept


def fills(messages: list[Message], tokens: int, share: float) -> bool:
    """Whether they take that share of the window, by number or by size."""
    return len(messages) >= WINDOW * share or _tokens(messages, "") >= tokens * share


def history(messages: list[Message], asker: str) -> list[llm.Message]:
    said = []
    for message in messages:
        text = text_of(message)
        if message.role == "user" and message.speaker != asker:
            text = f"({message.speaker} said) {text}"
        said += [*message.trace, llm.Message(role=message.role, parts=[llm.Text(text=text)])]
    return said


def text_of(message: Message) -> str:
    text = shorten(message.text, LONGEST_TEXT)
    if message.role == "assistant" and message.superseded:
        return _SUPERSEDED
    if message.role == "assistant" and message.turn:
        # An earlier turn's evidence can't be cited.
        return without_numbers(text, ANY_NUMBER if message.citations is None else message.citations)
    return text


def _tokens(messages: list[Message], asker: str) -> int:
    return sum(estimate_tokens(each.model_dump_json()) for each in history(messages, asker))


def _exchanges(messages: list[Message], current: Message) -> list[Exchange]:
    """Group each user message with its replies, even if other messages came between them."""
    exchanges: dict[str, Exchange] = {}
    last = ""
    for message in messages:
        if message.role == "user" and message.position < current.position:
            last = message.turn or message.id
            exchanges[last] = [message]
        elif message.role == "assistant" and (key := message.turn or last) in exchanges:
            exchanges[key].append(message)
    # An attempt that was tried again matters only if it made calls.
    return [each for each in exchanges.values() if not each[0].superseded or each[-1].trace]
