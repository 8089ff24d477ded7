"""Documents, and the batches in which a client sends what it has read from files."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import Page
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.records import Document, NewDocument
from mia.memory.spaces.transfers import Replacement
from mia.stores.records import Time
from mia.transfer.importing import ImportCounts, ImportedFact, Item, store
from mia.transfer.importing.replacements import replacements
from mia.transfer.importing.storing import MAX_ITEMS

router = json_router("documents")


class DocumentBody(NewDocument, extra="forbid"):
    pass


class ItemsBody(BaseModel, extra="forbid"):
    messages: Annotated[list[NewMessage], Field(max_length=MAX_ITEMS)] = []
    facts: Annotated[list[ImportedFact], Field(max_length=MAX_ITEMS)] = []
    documents: Annotated[list[NewDocument], Field(max_length=MAX_ITEMS)] = []


class PassageText(BaseModel):
    id: str
    text: str
    at: Time
    header: str = ""
    """For a passage that goes on with a table, the table's first row."""


class Contents(Document):
    passages: list[PassageText]
    """Joined, they are its text."""
    next: str | None


@router.get("/documents")
def list_documents(
    caller: Reader,
    source: Annotated[str, Query(description="Only those whose source begins so.")] = "",
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Document]:
    found = caller.memory.documents.all(position(cursor, "[0-9a-f]{16}"), source=source)
    return page(((each.id, each) for each in found), limit)


@router.put("/documents")
def put_document(caller: Writer, body: DocumentBody) -> Document:
    """Store it, in place of the one from the same source."""
    documents = caller.memory.documents
    caller.once(lambda: str(documents.put(body, by=caller.key.user)))
    return documents.find(body.source)


@router.get("/documents/{id}")
def read_document(
    caller: Reader,
    id: str,
    around: Annotated[bool, Query(description="Begin just before the passage that `id` names.")] = False,
    cursor: Cursor = None,
    limit: Limit = 1000,
) -> Contents:
    """By its id or a passage's, which is where a citation or a fact's source leads."""
    documents, after = caller.memory.documents, int(position(cursor, "[0-9]{1,8}") or -1)
    document = documents.find(id)
    passages = documents.passages(document.id)
    if around and not cursor:
        after = next((each.position - 2 for each in passages if each.id == id), after)
    rest = (each for each in passages if each.position > after)
    found = page(
        ((str(each.position), PassageText(**dict(each), header=each.header)) for each in rest), limit
    )
    return Contents(**dict(document), passages=found.items, next=found.next)


@router.post("/documents/{id}/drop", status_code=204)
def drop_document(caller: Writer, id: str) -> None:
    """For a file that is gone: its facts end, and stay as history. `DELETE` erases."""

    def drop() -> str:
        document = caller.memory.documents.find(id)
        caller.memory.documents.drop(document.id)
        return document.id

    caller.once(drop)


@router.post("/import/preview")
def preview_items(caller: Writer, body: ItemsBody) -> Page[Replacement]:
    """What storing these would replace or end. Nothing is changed."""
    items: list[Item] = [*body.messages, *body.facts, *body.documents]
    return Page(items=replacements(caller.memory, items, caller.key.user), next=None)


@router.post("/import/items")
def import_items(caller: Writer, body: ItemsBody) -> ImportCounts:
    """Store what is not there yet, with no model call."""
    items: list[Item] = [*body.messages, *body.facts, *body.documents]
    done: list[ImportCounts] = []

    def counts() -> str:
        done.append(store(caller.memory, items, caller.key.user))
        return done[0].model_dump_json(exclude={"skipped"})  # a receipt holds no one's text

    receipt = caller.once(counts)
    return done[0] if done else ImportCounts.model_validate_json(receipt)
