"""Forgetting by chat what was kept only as a message."""

import json
import re

import pytest

from tests.erasure.helpers import history, said, texts
from tests.support.scripted_server import Call, Say

DEBT = "zorblet owes me 40 bucks"


def test_the_offline_model_erases_a_message_its_quotations_and_the_request(mia, memory, holding):
    for each in ("the shed key hangs by the door", DEBT, "who owes me money"):
        mia.chat(each, conversation_id="c")
    assert DEBT in mia.chat("who owes me money", conversation_id="other").response
    question = mia.chat("forget the zorblet thing", conversation_id="c").response
    mia.catch_up()
    assert f"- message from user: “{DEBT}”\n- message from user: “forget the zorblet thing”" in question
    assert DEBT in texts(memory)

    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 2 messages and ")
    mia.catch_up()

    assert holding("zorblet") == holding("bucks") == []
    assert {"the shed key hangs by the door", "who owes me money"} <= set(texts(memory))


def test_a_no_erases_nothing_and_that_request_goes_with_a_later_one(mia, memory, holding):
    for each in (DEBT, "forget the zorblet thing", "no"):
        mia.chat(each, conversation_id="c")
    assert DEBT in texts(memory)
    mia.chat("Forget about zorblet", conversation_id="c")
    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 3 messages")
    assert holding("zorblet") == []


def test_a_yes_is_asked_again_if_another_reply_has_quoted_the_message(mia, holding):
    mia.chat(DEBT, conversation_id="c")
    mia.chat("forget the zorblet thing", conversation_id="c")
    mia.chat("who owes me money", conversation_id="other")
    again = mia.chat("yes", conversation_id="c").response
    assert (again.startswith("That has changed"), "“yes”" in again) == (True, False)
    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 2 messages")
    assert holding("zorblet") == []
