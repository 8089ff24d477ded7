"""Tokens and their estimated cost, by day, space, purpose and model."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta

from pydantic import BaseModel

from mia.llm import offline
from mia.llm.types import Purpose, Usage
from mia.settings import Settings
from mia.stores.ports import Stores
from mia.usage.meter import Meter
from mia.usage.tally import EVERYONE, UsageCounter, today

MOST_DAYS = 366

_PRICE_LISTS = {"anthropic": "anthropic", "openai": "openai", "mistral": "mistral", "bedrock": "aws"}


class UsageRow(BaseModel):
    day: date
    space: str
    purpose: Purpose
    model: str
    calls: int
    tokens: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars at list prices, or None if the model's are not known."""


class Allowance(BaseModel):
    used: int
    """Today."""
    limit: int | None


class UsageReport(BaseModel):
    items: list[UsageRow]
    next: None = None
    allowance: Allowance
    server_allowance: Allowance | None = None
    """Beside a space's own, the one that all spaces share, if it is set."""


def usage_report(stores: Stores, settings: Settings, days: int, space: str | None = None) -> UsageReport:
    """The usage of one space, or of the whole installation."""
    counter = UsageCounter(stores)
    sums: dict[tuple[date, str, Purpose, str], Usage] = defaultdict(Usage)
    for each in counter.since(today() - timedelta(days=days - 1), space):
        sums[each.day, each.space, each.purpose, each.model] += each.usage
    rows = [
        UsageRow(
            day=day,
            space=name,
            purpose=purpose,
            model=model,
            calls=usage.model_calls,
            tokens=usage.tokens,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=_cost(model, usage, day),
        )
        for (day, name, purpose, model), usage in sorted(sums.items())
    ]
    limit = Meter(space, stores, settings).allowance if space else settings.daily_tokens
    report = UsageReport(
        items=rows, allowance=Allowance(used=counter.tokens_today(space or EVERYONE), limit=limit)
    )
    if space and settings.daily_tokens is not None:
        report.server_allowance = Allowance(used=counter.tokens_today(EVERYONE), limit=settings.daily_tokens)
    return report


def input_price(model: str, calls: int, tokens: int) -> float | None:
    return _cost(model, Usage(model_calls=calls, input_tokens=tokens), today())


def _cost(model: str, usage: Usage, day: date) -> float | None:
    provider, _, name = model.partition(":")
    if provider not in _PRICE_LISTS:
        return 0 if model == offline.NAME else None
    import genai_prices

    # Price the average call: long prompts may cost more per token, and a day's total is not one prompt.
    calls = max(usage.model_calls, 1)
    average = {field: count // calls for field, count in usage if field != "model_calls"}
    try:
        price = genai_prices.calc_price(
            genai_prices.Usage(**average),
            name,
            provider_id=_PRICE_LISTS[provider],
            genai_request_timestamp=datetime.combine(day, time(12), UTC),
        )
    except LookupError:
        return None
    return round(float(price.total_price) * calls, 8)
