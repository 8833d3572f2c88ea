"""The service's answers, kept for good in a SQLite file that parallel jobs can share."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexmt.errors import InputError

FORMAT = 1
_APPLICATION = 0x6C786D74  # "lxmt", which tells our file from another program's
Question = tuple[str, str, str, str]  # endpoint, source language, target language, word
Answer = list[list[str]]  # synset, lemma and source of each sense


class Cache:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def get(self, question: Question) -> Answer | None:
        query = "SELECT senses FROM answers WHERE (endpoint, source, target, word) = (?, ?, ?, ?)"
        row = self._connection.execute(query, question).fetchone()
        return json.loads(row[0]) if row else None

    def put(self, question: Question, answer: Answer) -> None:
        """Stored at once, so that no later failure loses it."""
        row = (*question, json.dumps(answer, ensure_ascii=False))
        self._connection.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", row)


@contextmanager
def open_cache(path: Path) -> Iterator[Cache]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=120, isolation_level=None)) as connection:
            _prepare(connection, path)
            yield Cache(connection)
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot be used as the BabelNet cache: {error}") from None


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute("BEGIN IMMEDIATE")
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        connection.execute(
            "CREATE TABLE answers (endpoint TEXT, source TEXT, target TEXT, word TEXT, senses TEXT,"
            " PRIMARY KEY (endpoint, source, target, word))"
        )
        connection.execute(f"PRAGMA application_id = {_APPLICATION}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")
    connection.execute("COMMIT")
    owner, version = (
        connection.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version")
    )
    if owner != _APPLICATION:
        raise InputError(
            f"{path} is another program's database. Set `babelnet.cache` to a new file."
        )
    if version != FORMAT:
        raise InputError(
            f"{path} has format {version}, and this lexmt reads format {FORMAT}. Upgrade lexmt."
        )
