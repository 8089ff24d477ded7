"""Tries each part of a Mia on this machine, directly."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mia.channels.doctor.findings import (
    Diagnostic,
    Finding,
    expect,
    expect_nothing_stuck,
    jobs_of,
    no_embedder,
    no_web_search,
)
from mia.channels.doctor.mcp import examine_mcp_servers
from mia.channels.doctor.scratch import USER, Scratch
from mia.factory import Home
from mia.llm import offline
from mia.llm import types as llm
from mia.memory.spaces.space import SPACE
from mia.stores.ports import ABSENT, Delete, Entry, Key, Put, Query, check_space
from mia.tools.search_engines import search_engine

_MODEL_SECONDS = 45


def examine_home(home: Home, space: str) -> Iterator[Finding]:
    """`space` is only looked at, for work that is stuck."""
    check_space(space)
    probes, folder = _Probes(home, Scratch(home).space, space), home.settings.home
    writable = f"Make sure that you may write in {folder} (MIA_HOME), and that its disk has room."
    checks = (
        Diagnostic("table", probes.table, f"{writable} Restore a damaged mia.db from a backup."),
        Diagnostic("files", probes.files, writable),
        Diagnostic(
            "index", probes.index, f"Delete {folder / 'index'}, and run `mia reindex` for each space."
        ),
        Diagnostic("embedder", probes.embedder, "Check MIA_EMBEDDINGS; with none, Mia searches by keyword."),
        Diagnostic("model", probes.model, "Check MIA_MODEL, its provider's key and the network."),
        Diagnostic(
            "web search", probes.web_search, "Check MIA_WEB_SEARCH, its key or address, and the network."
        ),
        Diagnostic("background work", probes.background, "Mend the cause, then run `mia pending --run`."),
    )
    yield from (check.run() for check in checks)
    if home.settings.slack_bot_token or home.settings.slack_app_token or home.settings.slack_signing_secret:
        yield Diagnostic(
            "slack", probes.slack, "Set the app up as docs/slack.md says, and install it again."
        ).run()
    yield from examine_mcp_servers(home.catalog)


@dataclass
class _Probes:
    home: Home
    scratch: str
    space: str

    def table(self) -> str:
        table, put = (
            self.home.stores.table(self.scratch),
            Put(Key("probe", secrets.token_hex(6)), "é", ABSENT),
        )
        table.write([put])
        try:
            expect([item.body for item in table.get([put.key]).values()] == [put.body], "A record was lost.")
        finally:
            table.write([Delete(put.key)])
        return "Wrote, read and deleted a record."

    def files(self) -> str:
        files, path = self.home.stores.files(self.scratch), f"probe-{secrets.token_hex(6)}.md"
        version = files.put(path, "é", ABSENT)
        try:
            expect(files.get(path) == ("é", version), "A file read back differently.")
        finally:
            files.delete(path)
        return "Wrote, read and deleted a file."

    def index(self) -> str:
        index, word = self.home.stores.index(self.scratch), secrets.token_hex(6)
        index.replace([word], [Entry(word, 0, "note", word)], None)
        try:
            expect(index.search(Query([word], 1)).candidates, "A word that was indexed is not found.")
        finally:
            index.replace([word], [], None)
        # Each space has a file of its own, which a search would create.
        if SPACE.range(self.home.stores.table(self.space)):
            self.home.stores.index(self.space).search(Query([word], 1))
        return "Indexed, found and removed a word."

    def embedder(self) -> str:
        if self.home.embedder is None:
            raise no_embedder()
        (vector,) = self.home.embedder.embed(["Mia is being examined."])
        return f"{self.home.embedder.name} made a vector of {len(vector) // 4} dimensions."

    def model(self) -> str:
        model = self.home.model
        asked = llm.Message(role="user", parts=[llm.Text(text="Hello", spoken=True)])
        request = llm.Request(
            "Reply with one word.",
            [asked],
            tools=[tool.schema for tool in self.home.tools.values()],  # some models refuse any
            max_tokens=self.home.settings.max_output_tokens,
            seconds=_MODEL_SECONDS,
        )
        expect(model.complete(request).message.parts, f"{model.name} gave an empty reply.")
        return offline.NOTICE if model.name == offline.NAME else f"{model.name} replied."

    def web_search(self) -> str:
        search = search_engine(self.home.settings)
        if search is None:
            raise no_web_search()
        expect(search("weather", 1), "A search for a common word found no page.")
        return f"{self.home.settings.web_search} found a page."

    def slack(self) -> str:
        from mia.channels.slack.checkup import examine

        return examine(self.home.settings)

    def background(self) -> str:
        # Without the embedder, whose failure has been reported and would be waited for again.
        home = replace(self.home, embedder=None, observe=lambda event: None)
        scratch, mia = Scratch(home), home.mia(self.scratch, USER)
        try:
            mia.add_fact("probe", "colour", "teal")
            mia.catch_up()
            expect_nothing_stuck(jobs_of(home.stores, self.scratch))
            expect(home.stores.files(self.scratch).get("learned_facts.md"), "A new fact was not rendered.")
        finally:
            scratch.empty()
            mia.catch_up()
        expect_nothing_stuck(jobs_of(home.stores, self.space))
        return f"Indexed and rendered a fact; nothing is stuck in the space {self.space}."
