"""The tool with which an MCP client stores what is not a tidy fact."""

from mia.memory.conversations.messages import MessageText, NewMessage
from mia.memory.metadata import Metadata
from mia.memory.recall.hits import from_message
from mia.tools.tool import Outcome, TurnContext, tool


@tool(writes=True, repeatable=True)
def store_text(text: MessageText, context: TurnContext, metadata: Metadata | None = None) -> Outcome:
    """Store something that the user said or wants remembered, in their own words, as "I".

    It can be searched at once, and the facts in it are learned a little later.
    """
    messages = context.memory.messages
    # A conversation of its own, so that it can be erased alone.
    ids = {"id": context.key, "conversation_id": f"mcp-{context.key[:12]}"}
    new = NewMessage(**ids, speaker=context.user, text=text, metadata=metadata or {})
    messages.add([new], live=True, by=context.user)
    if not (stored := messages.get(context.key)):
        return Outcome(refused="That text was stored, and has since been erased.")
    ref = messages.ref(stored)
    return Outcome(text="Stored.", evidence=[from_message(ref, stored).hit(0)], wrote=[ref])
