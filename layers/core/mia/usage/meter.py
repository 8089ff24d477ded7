"""Every call to a model passes through here, whichever channel or job makes it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mia.errors import AllowanceSpent, MiaError
from mia.language.terms import estimate_tokens
from mia.llm.embeddings.vectors import LONGEST_TEXT
from mia.llm.types import Embedder, Model, Purpose, Reply, Request, Usage
from mia.memory.spaces.space import stored_record
from mia.settings import Settings
from mia.stores.ports import Stores
from mia.usage.tally import EVERYONE, UsageCounter

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Meter:
    space: str
    stores: Stores
    settings: Settings
    on_refusal: Callable[[str], None] = lambda text: None

    @property
    def allowance(self) -> int | None:
        """Read anew each time, so that a change reaches a chat that is already open."""
        own = stored_record(self.stores, self.space).daily_tokens
        return self.settings.space_daily_tokens if own is None else own

    def admit(self) -> None:
        """Raise if an allowance is used up. Calls under way may exceed it, since they are counted later."""
        limits = (
            (self.space, "This space", self.allowance, "`mia spaces set`"),
            (EVERYONE, "Mia", self.settings.daily_tokens, "MIA_DAILY_TOKENS"),
        )
        for name, whose, limit, remedy in limits:
            if limit is not None and UsageCounter(self.stores).tokens_today(name) >= limit:
                refusal = AllowanceSpent(whose, limit, remedy)
                self.on_refusal(str(refusal))
                raise refusal

    def count(self, purpose: Purpose, model: str, usage: Usage) -> None:
        try:
            UsageCounter(self.stores).add(self.space, purpose, model, usage)
        except MiaError as error:
            # The answer has been paid for, and failing now would have it paid for again.
            log.error("%s tokens of %s went uncounted. %s", usage.tokens, self.space, error)


@dataclass(frozen=True)
class MeteredModel:
    model: Model
    meter: Meter

    @property
    def name(self) -> str:
        return self.model.name

    def complete(self, request: Request) -> Reply:
        def count_lost(usage: Usage) -> None:
            self.meter.count(request.purpose, self.name, usage)
            if request.on_lost_usage:
                request.on_lost_usage(usage)

        self.meter.admit()
        reply = self.model.complete(replace(request, on_lost_usage=count_lost))
        self.meter.count(
            request.purpose, self.name, reply.usage if reply.usage.tokens else _guess(request, reply)
        )
        return reply


@dataclass(frozen=True)
class MeteredEmbedder:
    embedder: Embedder
    meter: Meter

    @property
    def name(self) -> str:
        return self.embedder.name

    def embed(self, texts: Sequence[str], *, query: bool = False) -> list[bytes]:
        self.meter.admit()
        vectors = self.embedder.embed(texts, query=query)
        # Tokens are estimated, since not every provider reports them.
        tokens = sum(estimate_tokens(text[:LONGEST_TEXT]) for text in texts)
        self.meter.count("embeddings", self.name, Usage(model_calls=1, input_tokens=tokens))
        return vectors


def _guess(request: Request, reply: Reply) -> Usage:
    """Estimate the usage, for the offline model and for a server that reports none."""
    prompt = request.system + "".join(each.model_dump_json() for each in request.messages)
    return Usage(
        model_calls=1,
        input_tokens=estimate_tokens(prompt),
        output_tokens=estimate_tokens(reply.message.model_dump_json()),
    )
