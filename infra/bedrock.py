"""Bedrock's names for models, and whether an account may go on using one."""

import re
from typing import Any

# A dot inside a model's own name is followed by a digit, as in deepseek.v3.2.
_PROFILE = re.compile(r"[a-z-]+\.(?P<model>[a-z][\w-]*\.[a-z].*)")

FIRST_USE = (
    "An account's first use of a Marketplace model, such as Claude, needs a payment method and a caller who"
    " may aws-marketplace:Subscribe. Claude also needs Anthropic's use-case form, in the Bedrock console's"
    " model catalog."
)


def is_profile(model: str) -> bool:
    return _PROFILE.fullmatch(model.rpartition("/")[2]) is not None


def foundation_model(model: str) -> str | None:
    """The model behind an id or an ARN. None for an ARN that names none, as an application's profile."""
    name = model.rpartition("/")[2]
    if profile := _PROFILE.fullmatch(name):
        return profile["model"]
    return name if "." in name else None


def obstacle(availability: dict[str, Any]) -> str | None:
    """What an answer of GetFoundationModelAvailability holds against a model, with the remedy.

    Its `regionAvailability` is left to a real call, since a profile may run the model in another region.
    """
    agreement = availability["agreementAvailability"]
    if agreement["status"] == "PENDING":
        return "its Marketplace subscription is being made, which takes up to 15 minutes. Then deploy again."
    if agreement["status"] != "AVAILABLE":
        return (
            f"it has no Marketplace subscription ({agreement.get('errorMessage') or agreement['status']})."
            f" If this was its first call, deploy again in a few minutes. {FIRST_USE}"
        )
    if availability["authorizationStatus"] != "AUTHORIZED":
        return "this account is not authorized for it. AWS Support can say why."
    if availability["entitlementAvailability"] != "AVAILABLE":
        return f"this account is not entitled to it. {FIRST_USE}"
    return None
