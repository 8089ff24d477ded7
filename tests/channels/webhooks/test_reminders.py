import json

from mia.stores.jobs import Lane


def test_a_reminder_is_sent_once_when_it_is_due(home, mia, listen, advance):
    receiver = listen("reminder.due")
    reminder = mia.add_reminder("Stretch", rrule="FREQ=DAILY")
    advance(90_000)
    for lane in (Lane.REMINDER, Lane.WEBHOOK) * 2:
        home.background("default").work(lane)
    (request,) = receiver.received
    event = json.loads(request.body)
    sent = event["data"]["reminder"]
    assert (event["type"], sent["id"], sent["text"]) == ("reminder.due", reminder.id, "Stretch")
    assert sent["last_delivery"]["late"]
