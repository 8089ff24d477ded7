"""The routes beyond the everyday ones, which `app` adds when they are first needed."""

from mia.channels.http.routes import (
    doctor,
    documents,
    erasure,
    facts,
    graph,
    markdown,
    messages,
    notes,
    oauth,
    reminders,
    sign_in,
    spaces,
    transfers,
    upkeep,
    usage,
    webhooks,
)
from mia.channels.openai import routes as openai
from mia.channels.slack import routes as slack
from mia.channels.web import pages

ROUTERS = (
    facts.router,
    graph.router,
    messages.router,
    notes.router,
    reminders.router,
    documents.router,
    erasure.router,
    transfers.router,
    upkeep.router,
    spaces.router,
    usage.router,
    doctor.router,
    openai.router,
    slack.router,
    webhooks.router,
    sign_in.router,
    oauth.router,
    oauth.consent_router,
    markdown.router,
    pages.router,
)
