"""The official OpenAI client against Mia, and a chat front end's way of using it."""

from openai import OpenAI


def sdk_for(http, key=None, **options):
    key = key or http.headers["Authorization"].removeprefix("Bearer ")
    return OpenAI(
        base_url=str(http.base_url.join("/v1")), api_key=key, http_client=http, **{"max_retries": 0} | options
    )


def user(text):
    return {"role": "user", "content": text}


def ask(sdk, *messages, model="mia", stream=False, **options):
    """The reply's text."""
    messages = [user(each) if isinstance(each, str) else each for each in messages]
    answer = sdk.chat.completions.create(model=model, messages=messages, stream=stream, **options)
    if stream:
        return "".join(choice.delta.content or "" for chunk in answer for choice in chunk.choices)
    return answer.choices[0].message.content


class FrontEnd:
    """Sends the whole chat each time."""

    def __init__(self, sdk, headers=None):
        self.sdk, self.headers, self.messages = sdk, headers, []

    def say(self, text, **options):
        self.messages.append(user(text))
        reply = ask(self.sdk, *self.messages, stream=True, extra_headers=self.headers, **options)
        self.messages.append({"role": "assistant", "content": reply})
        return reply

    def edit(self, number, text=None):
        """Send the user's message with this index again, or another in its place."""
        old = self.messages[::2][number]["content"]
        self.messages = self.messages[: 2 * (number % (len(self.messages) // 2))]
        return self.say(text or old)
