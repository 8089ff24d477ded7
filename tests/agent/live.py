"""Runs a turn on a thread, so that a test can look at it and stop it midway."""

from mia.turns import ChatRequest, begin_turn
from tests.support.waiting import eventually

ESSAY = "One two three four five six seven eight nine ten eleven twelve."


def start(home, message="Write an essay", conversation="c", **more):
    request = ChatRequest(message=message, conversation_id=conversation, **more)
    ref = begin_turn(home.runtime("default"), home.settings.user, request)
    home.start_turn(ref)
    return ref.turn


def ended(mia, id):
    eventually(lambda: mia.turn(id).status != "running")
    return mia.turn(id)
