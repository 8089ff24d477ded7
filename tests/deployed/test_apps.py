"""An application's ways in, in the deployed stack."""

import secrets
import threading

import openai
import pytest

from mia.access import Keys
from tests.support.homes import fact, label, store
from tests.support.openai_clients import FrontEnd, ask, sdk_for
from tests.support.script import Call, Say

pytestmark = pytest.mark.slow


@pytest.mark.redeploys
def test_the_official_openai_client_chats_with_a_memory_for_each_user(aws_site):
    # So that turns outlast a request, as slow ones do the gateway's limit.
    aws_site.change(only=["api"], MIA_CHAT_WAIT="2")
    prefix, model = f"a{secrets.token_hex(4)}-", aws_site.model
    key, _ = Keys(aws_site.home.stores).create_for_prefix(prefix, "backend")
    sdk, ana = sdk_for(aws_site.http, key, max_retries=40), aws_site.client(f"{prefix}ana", "ana")
    chat = FrontEnd(sdk)
    model.play(Call(store(fact("bank", "Orvel", "My bank is Orvel"))), Say("Noted."))
    assert chat.say("My bank is Orvel", user="ana", metadata={"app": "money"}) == "Noted."

    finish = threading.Event()
    model.play(lambda seen: finish.wait(120) and Say(f"Orvel {label(seen, 'Orvel')}."))
    question = [*chat.messages, "Which is my bank?"]
    with pytest.raises(openai.InternalServerError, match="still working"):
        ask(sdk.with_options(max_retries=0), *question, user="ana")
    finish.set()
    assert ask(sdk, *question, user="ana").startswith("Orvel [1].\n\n---\n\n- [1] you, bank: Orvel")

    model.play(Say("Banks"), lambda seen: Say("Yes" if "Orvel" in seen.text else "No"))
    assert ask(sdk, "Name this chat", model="mia-tasks", user="ana") == "Banks"
    assert ask(sdk, "Do you know my bank?", user="bo", stream=True) == "No"
    assert [each["length"] for each in ana.get("/conversations")["items"]] == [4]
    block = ana.post("/context", query="bank", filter={"metadata": {"app": "money"}})
    assert [hit["kind"] for hit in block["citations"]] == ["fact", "message"]
