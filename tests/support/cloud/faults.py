"""What DynamoDB does under load and the emulator never does, as an interceptor for the relay."""

import json
import random
import threading
import urllib.request
from collections import Counter

from tests.support.loopback import Answer
from tests.support.services import open_url

KINDS = ("conflicts", "throttles", "partial batches")


class TableFaults:
    """Spoils about `rate` of the functions' calls to the table, and counts them by kind."""

    def __init__(self, emulator_url, rate, seed):
        self._url, self._rate = emulator_url, rate
        self._chance, self._lock = random.Random(seed), threading.Lock()
        self.counts = Counter(dict.fromkeys(KINDS, 0))

    def __call__(self, call):
        if call.service != "dynamodb":
            return None
        with self._lock:
            if self._chance.random() >= self._rate:
                return None
            kind, answer = self._chance.choice([_THROTTLED, *self._faults_of(call)])
            self.counts[kind] += 1
        return answer(call)

    def _faults_of(self, call):
        return {
            "TransactWriteItems": [
                ("conflicts", _cancelled("TransactionConflict")),
                ("throttles", _cancelled("ThrottlingError")),
            ],
            "PutItem": [_MET_A_TRANSACTION],
            "DeleteItem": [_MET_A_TRANSACTION],
            "BatchGetItem": [("partial batches", self._half_read)],
        }.get(call.operation, [])

    def _half_read(self, call):
        ((table, asked),) = call.json["RequestItems"].items()
        half = len(asked["Keys"]) // 2
        read, left = (
            {table: asked | {"Keys": keys}} for keys in (asked["Keys"][:half], asked["Keys"][half:])
        )
        responses = {}
        if half:
            headers = {name: call.headers[name] for name in ("authorization", "content-type", "x-amz-target")}
            request = urllib.request.Request(self._url, json.dumps({"RequestItems": read}).encode(), headers)
            with open_url(request, timeout=120) as answer:
                responses = json.load(answer)["Responses"]
        return Answer({"Responses": responses, "UnprocessedKeys": left})


def _error(code, **fields):
    return Answer(
        {"__type": f"com.amazonaws.dynamodb.v20120810#{code}", "message": "injected", **fields}, 400
    )


def _cancelled(reason):
    def answer(call):
        reasons = [reason, *["None"] * (len(call.json["TransactItems"]) - 1)]
        return _error(
            "TransactionCanceledException", CancellationReasons=[{"Code": each} for each in reasons]
        )

    return answer


_THROTTLED = "throttles", lambda call: _error("ThrottlingException")
_MET_A_TRANSACTION = "conflicts", lambda call: _error("TransactionConflictException")
