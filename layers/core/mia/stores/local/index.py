"""The Index port on SQLite FTS5 and a matrix of vectors, a file for each space."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from mia.stores.local.database import Database
from mia.stores.local.vectors import Vectors
from mia.stores.ports import TAG, Candidate, Condition, Entry, Found, Query, Selector

# The ascii tokenizer keeps every non-ASCII character, so Mia's terms pass through it unchanged.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ref TEXT NOT NULL, part INTEGER NOT NULL, kind TEXT NOT NULL, terms TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS entries_ref ON entries (ref);
CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, kind TEXT, embedder TEXT, vector BLOB);
CREATE TABLE IF NOT EXISTS removed (id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER NOT NULL);
CREATE VIRTUAL TABLE IF NOT EXISTS keywords
    USING fts5(terms, content=entries, content_rowid=id, tokenize="ascii tokenchars '_-.'");
CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(keywords, row);
CREATE VIRTUAL TABLE IF NOT EXISTS occurrences USING fts5vocab(keywords, instance);
CREATE TRIGGER IF NOT EXISTS entry_removed AFTER DELETE ON entries BEGIN
    INSERT INTO keywords (keywords, rowid, terms) VALUES ('delete', old.id, old.terms);
    DELETE FROM vectors WHERE id = old.id;
    INSERT INTO removed (entry) VALUES (old.id);
END;
"""
_REMEDY = "It is only a copy: stop Mia, delete it and run `mia reindex`."
_ANY_OF = "IN (SELECT value FROM json_each(?))"
_TAGGED = "IN (SELECT doc FROM occurrences WHERE term BETWEEN ? AND ?)"


class SqliteIndex:
    lag = 0.0

    def __init__(self, path: Path) -> None:
        self._database = Database(path, _SCHEMA, _REMEDY)
        self._vectors: Vectors | None = None

    def replace(self, refs: Sequence[str], entries: Sequence[Entry], embedder: str | None) -> None:
        with self._database.transaction(write=True) as sql:
            replaced = json.dumps([*refs, *(entry.ref for entry in entries)])
            old = sql.execute(f"DELETE FROM entries WHERE ref {_ANY_OF} RETURNING ref, terms", (replaced,))
            # A purge rewrites the whole index, which is too much for a restated fact's change of date.
            staying = {entry.ref for entry in entries}
            old_terms = {
                term
                for ref, terms in old
                for term in terms.split()
                if not (ref in staying and term.startswith(TAG))
            }
            _insert(sql, entries, embedder)
            dropped = old_terms.difference(*(entry.terms.split() for entry in entries))
            if not all(_is_held(sql, term) for term in dropped):
                _purge(sql)

    def search(self, query: Query) -> Found:
        with self._database.transaction() as sql:
            among = _meeting(sql, query.conditions) if query.conditions else None
            nearest = self._nearest(sql, query, among)
            ids = json.dumps([*nearest, *_matching(sql, query, among)])
            rows = sql.execute(f"SELECT id, ref, part, terms FROM entries WHERE id {_ANY_OF}", (ids,))
            candidates = [Candidate(ref, part, terms, nearest.get(id)) for id, ref, part, terms in rows]
            frequencies = dict.fromkeys(query.terms, 0)
            for term in query.terms:
                frequencies.update(sql.execute("SELECT term, doc FROM vocabulary WHERE term = ?", (term,)))
            return Found(candidates, sql.execute("SELECT count(*) FROM entries").fetchone()[0], frequencies)

    def clear(self) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM entries")
            _purge(sql)

    def close(self) -> None:
        self._database.close()

    def _nearest(self, sql: sqlite3.Connection, query: Query, among: list[int] | None) -> dict[int, float]:
        if not (query.vector and query.embedder):
            return {}
        model = (query.embedder, len(query.vector))
        if self._vectors is None or self._vectors.model != model:
            self._vectors = Vectors(*model)
        self._vectors.refresh(sql)
        return self._vectors.nearest(query.vector, query.kinds, query.limit, among)


def _insert(sql: sqlite3.Connection, entries: Sequence[Entry], embedder: str | None) -> None:
    add = "INSERT INTO entries (ref, part, kind, terms) VALUES (?, ?, ?, ?)"
    rows = [(sql.execute(add, (e.ref, e.part, e.kind, e.terms)).lastrowid, e) for e in entries]
    vectors = [(id, entry.kind, embedder, entry.vector) for id, entry in rows if entry.vector]
    sql.executemany("INSERT INTO vectors VALUES (?, ?, ?, ?)", vectors)
    # Not by a trigger, under which FTS5 would write a segment for each row.
    sql.executemany("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", [(id, e.terms) for id, e in rows])


def _is_held(sql: sqlite3.Connection, term: str) -> bool:
    query = "SELECT 1 FROM keywords WHERE keywords MATCH ? LIMIT 1"
    return sql.execute(query, (_quoted(term),)).fetchone() is not None


def _purge(sql: sqlite3.Connection) -> None:
    """FTS5 only marks a term as deleted: the word stays in the file until the segments are merged."""
    sql.execute("INSERT INTO keywords (keywords) VALUES ('optimize')")


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', '""'))


def _meeting(sql: sqlite3.Connection, conditions: Sequence[Condition]) -> list[int]:
    def selected(selector: Selector) -> set[int]:
        # A range can use the index on ref. No ref holds the last character of Unicode.
        tests = {"ref BETWEEN ? AND ?": (selector.ref_prefix, f"{selector.ref_prefix}\U0010ffff")}
        tests |= {f"id {_TAGGED}": selector.tags} if selector.tags else {}
        tests |= {f"id NOT {_TAGGED}": (selector.lacking, selector.lacking)} if selector.lacking else {}
        bounds = [bound for pair in tests.values() for bound in pair]
        return {id for (id,) in sql.execute(f"SELECT id FROM entries WHERE {' AND '.join(tests)}", bounds)}

    return list(set.intersection(*(set[int]().union(*map(selected, each)) for each in conditions)))


def _matching(sql: sqlite3.Connection, query: Query, among: list[int] | None) -> list[int]:
    if not query.terms:
        return []
    match = " OR ".join(map(_quoted, query.terms))
    kinds = [json.dumps(list(query.kinds))] if query.kinds else []
    of_kind = f"AND (SELECT kind FROM entries WHERE id = keywords.rowid) {_ANY_OF}" if kinds else ""
    ids = [] if among is None else [json.dumps(among)]
    # Without the plus, FTS5 would run the whole match again for each id.
    of_ids = f"AND +rowid {_ANY_OF}" if ids else ""
    rows = sql.execute(
        f"SELECT rowid FROM keywords WHERE keywords MATCH ? {of_ids} {of_kind} ORDER BY rank LIMIT ?",
        (match, *ids, *kinds, query.limit),
    )
    return [id for (id,) in rows]
