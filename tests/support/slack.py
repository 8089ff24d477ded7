"""A Slack workspace on loopback. It sends what Slack sends, and refuses what Slack's API refuses."""

import json
import re
import secrets
import time
from collections import defaultdict
from urllib.parse import parse_qsl, urlencode, urlsplit

from slack_sdk.models.blocks import Block
from slack_sdk.signature import SignatureVerifier

from mia import clock
from mia.channels.slack.manifest import SCOPES
from tests.support.loopback import Answer, Loopback

TEAM, MIA, MIA_BOT = "T0ORVEL", "U0MIA", "B0MIA"
BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-test", "xapp-test", "8f742231b10e"

_NEEDS = {
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "chat.delete": "chat:write",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "users.info": "users:read",
    "conversations.info": "{}:read",
    "conversations.history": "{}:history",
    "conversations.replies": "{}:history",
}
_KINDS = {"C": "channels", "G": "mpim", "D": "im", "U": "im"}
_PAGE = 15


def signed(body, secret=SIGNING_SECRET, age=0):
    stamp = str(int(clock.now().timestamp()) - age)
    signature = SignatureVerifier(secret).generate_signature(timestamp=stamp, body=body)
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": signature}


def shown(post):
    """All of a message's text, small print included."""
    return "\n".join(element["text"] for element in _elements(post))


def _elements(post):
    blocks = (block for block in post["blocks"] if block["type"] != "actions")
    return [each for block in blocks for each in block.get("elements") or [block["text"]]]


def buttons(post):
    blocks = (block for block in post["blocks"] if block["type"] == "actions")
    return {each["text"]["text"]: each for block in blocks for each in block["elements"]}


def _check(post):
    for block in Block.parse_all(post["blocks"]):
        block.validate_json()
    assert 1 <= len(post["blocks"]) <= 50
    assert all(1 <= len(each["text"]) <= 3000 and each["verbatim"] for each in _elements(post))
    assert not re.search("<[@!#]", post["text"] + shown(post)), "this would notify someone"
    assert not post.get("link_names")


class Workspace(Loopback):
    def __init__(self):
        super().__init__(self._respond)
        self.users, self.external, self.unseen = {}, set(), set()
        self.scopes = set(SCOPES)
        self.history = defaultdict(list)
        self.posts = []
        """What Mia has posted and not deleted, as it now stands; the answers to commands too."""
        self.calls = []
        self.faults_before, self.faults_after = defaultdict(list), defaultdict(list)
        """By method, answers to give in place of acting, and after acting. None hangs up."""
        self.socket_url = self.response_base = None
        self._responses = {}

    def settings(self):
        keys = {"slack_bot_token": BOT_TOKEN, "slack_signing_secret": SIGNING_SECRET}
        return {"slack_api_url": self.url, **keys}

    def member(self, name, team=TEAM):
        id = f"U{secrets.token_hex(4).upper()}"
        self.users[id] = {"id": id, "team_id": team, "name": "handle", "profile": {"real_name": name}}
        return id

    def channel(self, letter="C"):
        return f"{letter}{secrets.token_hex(4).upper()}"

    def write(self, channel, user, text, **more):
        """A message that Mia is not told of."""
        message = {"type": "message", "user": user, "text": text, "ts": self._now(), **more}
        self.history[channel].append(message)
        return message

    def direct(self, user, text, **more):
        channel = f"D{user[1:]}"
        return self.event(self.write(channel, user, text, **more), channel=channel, channel_type="im")

    def mention(self, channel, user, text, **more):
        message = self.write(channel, user, f"<@{MIA}> {text}", **more)
        return self.event(message, channel=channel, type="app_mention")

    def event(self, message, **more):
        return {
            "type": "event_callback",
            "team_id": TEAM,
            "event_id": f"Ev{secrets.token_hex(5)}",
            "authorizations": [{"team_id": TEAM, "user_id": MIA, "is_bot": True}],
            "is_ext_shared_channel": more.get("channel") in self.external,
            "event": message | more,
        }

    def command(self, user, text, channel=None):
        trigger, channel = secrets.token_hex(8), channel or f"D{user[1:]}"
        self._responses[trigger] = [channel] * 5
        return {
            "command": "/mia",
            "team_id": TEAM,
            "channel_id": channel,
            "user_id": user,
            "text": text,
            "trigger_id": trigger,
            "response_url": f"{self.response_base or self.url}/commands/{trigger}",
        }

    def press(self, user, post, label):
        form = self.command(user, "", post["channel"])
        thread = {"thread_ts": post["thread_ts"]} if post.get("thread_ts") else {}
        return {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user},
            "channel": {"id": post["channel"]},
            "container": {"type": "message", "message_ts": post["ts"], **thread},
            "actions": [buttons(post)[label]],
            **{name: form[name] for name in ("trigger_id", "response_url")},
        }

    def send(self, http, payload, **headers):
        """As Slack does, to an HTTP client of Mia's."""
        if "actions" in payload:
            payload = {"payload": json.dumps(payload)}
        if "command" in payload or "payload" in payload:
            path, body, kind = "commands", urlencode(payload), "application/x-www-form-urlencoded"
        else:
            path, body, kind = "events", json.dumps(payload), "application/json"
        return http.post(
            f"/slack/{path}", content=body, headers={"Content-Type": kind} | signed(body) | headers
        )

    def called(self, method):
        return [arguments for name, arguments in self.calls if name == method]

    def _now(self):
        time.sleep(0.00001)  # no two messages have one time
        return f"{clock.now().timestamp():.6f}"

    def _respond(self, request):
        address = urlsplit(request.path)
        method, _, trigger = address.path.removeprefix("/").partition("/")
        is_json = "json" in request.headers.get("content-type", "")
        arguments = json.loads(request.body) if is_json else dict(parse_qsl(request.body.decode()))
        arguments |= dict(parse_qsl(address.query))
        self.calls.append((method, arguments))
        if self.faults_before[method]:
            return self.faults_before[method].pop(0)
        if trigger:
            answer = self._answer_command(trigger, arguments)
        else:
            result = self._call(method, arguments, request.headers["authorization"].removeprefix("Bearer "))
            answer = Answer(
                {"ok": False, "error": result} if isinstance(result, str) else {"ok": True, **result},
                headers={"X-OAuth-Scopes": ",".join(self.scopes)},
            )
        return self.faults_after[method].pop(0) if self.faults_after[method] else answer

    def _call(self, method, arguments, token):
        channel = arguments.get("channel", "C")
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            return "invalid_auth"
        if method in _NEEDS and _NEEDS[method].format(_KINDS[channel[0]]) not in self.scopes:
            return "missing_scope"
        if channel in self.unseen:
            return "channel_not_found"
        match method:
            case "auth.test":
                return {"team_id": TEAM, "team": "Orvel", "user_id": MIA, "bot_id": MIA_BOT}
            case "apps.connections.open":
                return {"url": self.socket_url}
            case "users.info":
                user = self.users.get(arguments["user"])
                return {"user": user} if user else "user_not_found"
            case "conversations.info":
                return {"channel": {"id": channel, "is_ext_shared": channel in self.external}}
            case "conversations.history" | "conversations.replies":
                return self._page(arguments)
            case "reactions.add" | "reactions.remove":
                is_there = any(each["ts"] == arguments["timestamp"] for each in self.history[channel])
                return {} if is_there else "message_not_found"
            case "chat.postMessage":
                return self._post(arguments, user=MIA)
            case "chat.update" | "chat.delete":
                return self._change(arguments, is_deleted=method == "chat.delete")
        raise NotImplementedError(method)

    def _change(self, change, is_deleted):
        if not is_deleted:
            _check(change)
            assert "<http" not in shown(change), "Slack might fetch this address"
            if len(change["text"].encode()) > 4000:
                return "msg_too_long"
        for messages in (self.history[change["channel"]], self.posts):
            message = next((each for each in messages if each["ts"] == change["ts"]), None)
            if message is None:
                return "message_not_found"
            if is_deleted:
                messages.remove(message)
            else:
                message |= {"text": change["text"], "blocks": change["blocks"]}
        return {}

    def _page(self, arguments):
        root, start = arguments.get("ts"), int(arguments.get("cursor", 0))
        after, before = float(arguments.get("oldest", 0)), float(arguments.get("latest", "inf"))
        messages = self.history[arguments["channel"]]
        found = [
            each for each in messages if each.get("thread_ts") == root and after < float(each["ts"]) < before
        ]
        cursor = str(start + _PAGE) if found[start + _PAGE :] else ""
        page = [each for each in messages if each["ts"] == root] + found[start : start + _PAGE]
        return {"messages": page, "response_metadata": {"next_cursor": cursor}}

    def _answer_command(self, trigger, post):
        if not self._responses[trigger]:
            return Answer("used_url", 404)
        self._post(post | {"channel": self._responses[trigger].pop()}, subtype="bot_message")
        return Answer("ok")

    def _post(self, post, **author):
        _check(post)
        assert not any([post["unfurl_links"], post["unfurl_media"]])
        message = {"type": "message", "ts": self._now(), "bot_id": MIA_BOT, **author}
        if post.get("response_type") != "ephemeral":
            kept = {name: post[name] for name in ("text", "blocks", "thread_ts") if post.get(name)}
            self.history[post["channel"]].append(message | kept)
        self.posts.append(post | {"ts": message["ts"]})
        return {"ts": message["ts"]}
