"""How similar a hit must be to count as close. Each embedder has its own scale, so this is measured."""

import hashlib
import logging
from datetime import datetime, timedelta
from statistics import mean, quantiles

from pydantic import BaseModel

from mia import clock
from mia.errors import MiaError
from mia.llm.embeddings.vectors import cosine
from mia.llm.types import Embedder
from mia.stores.ports import ABSENT, SYSTEM_SPACE, Conflict, Stores
from mia.stores.records import Collection, Time

RETRY_SECONDS = 300
NEVER = 2.0
"""No cosine is above this, so keywords alone decide."""

# A question, an answer in other words, and a near miss, written as facts, messages and passages are embedded.
# There are few examples, because Amazon Titan embeds one text per request.
EXAMPLES = (
    ("What car do I drive?", "user, vehicle: a blue Skoda estate", "user, bicycle: a red Brompton"),
    (
        "Which foods am I allergic to?",
        "user: Peanuts and shellfish give me a rash.",
        "user: My favourite foods are soups.",
    ),
    ("Who is my doctor?", "user, physician: Dr Amsel", "user, dentist: Dr Rook"),
    (
        "When is my wedding anniversary?",
        "user: We got married on 9 June.",
        "user: My birthday is on 2 April.",
    ),
    ("What does Noor do for a living?", "Noor, occupation: surveyor", "Noor, hobby: pottery"),
    ("Does Teo have any pets?", "Teo: We adopted two kittens last spring.", "Teo: We have two daughters."),
    (
        "Why did Runa quit her job?",
        "Runa: I resigned because of the night shifts.",
        "Runa: I quit smoking for my health.",
    ),
    (
        "What instrument is Joss learning?",
        "Joss: I've started taking cello lessons.",
        "Joss: I'm learning Portuguese.",
    ),
    (
        "Where did we go on holiday?",
        "user: We spent our summer vacation in Crete.",
        "user: We went to a conference in Leeds.",
    ),
    (
        "How do I reset my password?",
        "To recover a lost login, follow the link that we email you.",
        "To reset the router, hold its button for ten seconds.",
    ),
    (
        "Can staff work from home?",
        "Employees may work remotely on three days a week.",
        "Staff can park behind the office.",
    ),
    (
        "How much is the rent?",
        "The flat costs 900 euros a month to lease.",
        "The electricity bill is 80 euros a month.",
    ),
    (
        "When does the shop close?",
        "The store is open until six in the evening.",
        "The shop is close to the station.",
    ),
    (
        "Why was the flight delayed?",
        "The plane took off late because of fog.",
        "The flight was booked in economy class.",
    ),
    (
        "What caused the outage?",
        "The servers went down when a certificate expired.",
        "The upgrade is planned for next quarter.",
    ),
    (
        "Who approves expenses?",
        "Spending must be signed off by the head of finance.",
        "The team lead approves annual leave.",
    ),
)

log = logging.getLogger(__name__)


class CalibrationRecord(BaseModel):
    started: Time
    threshold: float | None = None

    def is_due(self, now: datetime) -> bool:
        return self.threshold is None and now >= self.started + timedelta(seconds=RETRY_SECONDS)


CALIBRATIONS = Collection("calibrations", CalibrationRecord, sharded=False)


class Calibration:
    """The embedder's threshold, stored once for all spaces. The indexer measures it; search reads it."""

    def __init__(self, stores: Stores, embedder: Embedder | None) -> None:
        self._table = stores.table(SYSTEM_SPACE)
        self._embedder = embedder

    def threshold(self) -> float:
        stored = self._embedder and CALIBRATIONS.get(self._table, _id(self._embedder))
        return NEVER if not stored or stored.record.threshold is None else stored.record.threshold

    def ensure(self) -> None:
        """Measure the embedder, unless that is done or was tried lately."""
        if self._embedder is None:
            return
        id, now = _id(self._embedder), clock.now()
        stored = CALIBRATIONS.get(self._table, id)
        if stored and not stored.record.is_due(now):
            return
        # Claim first, so that only one worker measures, and a failure isn't retried on every batch.
        claim = CALIBRATIONS.put(id, CalibrationRecord(started=now), stored.version if stored else ABSENT)
        try:
            self._table.write([claim])
            record = CalibrationRecord(started=now, threshold=measure(self._embedder))
            self._table.write([CALIBRATIONS.put(id, record)])
        except Conflict:
            return
        except MiaError as error:
            log.warning("Calibrating %s failed, and will be tried again. %s", self._embedder.name, error)


def measure(embedder: Embedder) -> float:
    """The similarity that nine in ten near misses stay below."""
    questions, answers, near_misses = zip(*EXAMPLES, strict=True)
    asked = embedder.embed(questions, query=True)
    to_answers = list(map(cosine, asked, embedder.embed(answers)))
    to_near_misses = list(map(cosine, asked, embedder.embed(near_misses)))
    if mean(to_answers) <= mean(to_near_misses):
        return NEVER  # the embedder can't tell answers from near misses
    return quantiles(to_near_misses, n=10, method="inclusive")[-1]


def _id(embedder: Embedder) -> str:
    """The id covers the examples, so that changing them recalibrates every embedder."""
    return hashlib.sha256(repr((embedder.name, EXAMPLES)).encode()).hexdigest()[:32]
