import gzip
import json
import os
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from helpers import RARE, data, lexmt, read_scores, toy_experiment, write

from lexmt.errors import InputError
from lexmt.languages import Pair
from lexmt.lexicon.babelnet import service
from lexmt.lexicon.babelnet.senses import from_answers
from lexmt.lexicon.read import merge_tables

KEY, PAIR = "0000-not-a-real-key", Pair("en", "pl")
SPENT = 403, {"message": "Your key is not valid or the daily requests limit has been reached."}


def sense(lemma, language):
    fields = {
        "fullLemma": lemma,
        "language": language,
        "source": "WIKT",
        "synsetID": {"id": "bn:1n"},
    }
    return {"type": "BabelSense", "properties": fields}


@pytest.fixture
def server(monkeypatch):
    """A local stand-in for the service. Its `script` of replies comes first; None is a normal one."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            query = dict(parse_qsl(urlsplit(self.path).query))
            local.asked.append(query)
            word = query["lemma"]
            normal = 200, [sense(word, "EN"), sense(RARE[word], "PL")] if word in RARE else []
            status, body = (local.script.pop(0) if local.script else None) or normal
            if status == "late":
                time.sleep(body)
                return
            self.send_response(status)
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(gzip.compress(json.dumps(body).encode()))

        def log_message(self, *_):
            pass

    local = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    local.asked, local.script, local.endpoint = [], [], f"http://127.0.0.1:{local.server_port}/v9"
    threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("BABELNET_KEY", KEY)
    monkeypatch.setattr(service, "WAITS", (0.01, 0.01))
    yield local
    local.shutdown()
    local.server_close()


def test_answers_are_cached_by_version_and_languages(server, tmp_path, monkeypatch):
    cache, expected = tmp_path / "cache", {"wolf": [["bn:1n", "wilk", "WIKT"]], "zzz": []}
    assert service.look_up(["wolf", "zzz"], PAIR, server.endpoint, cache) == expected
    assert server.asked[0] == {"lemma": "wolf", "searchLang": "EN", "targetLang": "PL", "key": KEY}
    assert service.look_up(["wolf"], Pair("en", "de"), server.endpoint, cache) == {"wolf": []}
    service.look_up(["wolf"], PAIR, server.endpoint.replace("v9", "v8"), cache)
    monkeypatch.delenv("BABELNET_KEY")
    assert service.look_up(["wolf", "zzz"], PAIR, server.endpoint, cache) == expected
    assert len(server.asked) == 4
    with pytest.raises(InputError, match="BABELNET_KEY"):
        service.look_up(["castle"], PAIR, server.endpoint, cache)


@pytest.mark.parametrize(
    "failure",
    [
        [SPENT],
        [(200, SPENT[1])],
        [(400, {"message": f"bad key {KEY}"})],
        [(503, {})] * 3,
        [(200, [{"odd": 1}])],
    ],
)
def test_an_error_keeps_progress_is_never_cached_and_hides_the_key(failure, server, tmp_path):
    server.script += [None, *failure]
    with pytest.raises(
        InputError, match="1 of 4 words are answered.*Run the same command"
    ) as error:
        service.look_up(list(RARE), PAIR, server.endpoint, tmp_path / "cache")
    assert KEY not in str(error.value)
    server.asked.clear()
    assert all(service.look_up(list(RARE), PAIR, server.endpoint, tmp_path / "cache").values())
    assert [query["lemma"] for query in server.asked] == list(RARE)[1:]


def test_time_outs_and_server_faults_are_retried(server, tmp_path, monkeypatch):
    monkeypatch.setattr(service, "TIMEOUT", 1.0)
    server.script += [("late", 1.5), (500, {})]
    assert service.look_up(["wolf"], PAIR, server.endpoint, tmp_path / "cache")["wolf"]
    assert len(server.asked) == 3


def test_parallel_jobs_share_a_cache_and_others_files_are_refused(server, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        found = list(
            pool.map(
                lambda _: service.look_up(list(RARE), PAIR, server.endpoint, tmp_path / "c"),
                range(4),
            )
        )
    assert found == [found[0]] * 4
    sqlite3.connect(tmp_path / "c").execute("PRAGMA user_version = 2").connection.close()
    sqlite3.connect(tmp_path / "theirs").execute("CREATE TABLE t (x)").connection.close()
    for name, message in (("c", "has format 2"), ("theirs", "another program's")):
        with pytest.raises(InputError, match=message):
            service.look_up([], PAIR, server.endpoint, tmp_path / name)


def test_the_recorded_reply_is_ranked_not_taken_in_order(server, tmp_path):
    server.script.append(
        (200, json.loads(data("samples/bn_v5_getSenses_apple_en_zh.json").read_bytes()))
    )
    pair = Pair("en", "zh")
    table = merge_tables(
        [from_answers(service.look_up(["apple"], pair, server.endpoint, tmp_path / "c"), pair)], []
    )
    assert table.filter(source="apple", rank=0)["target"].item() == "苹果"


def test_a_run_sends_only_unknown_words_and_resumes_after_a_spent_quota(server, tmp_path):
    settings = {
        "babelnet": {"online": True, "endpoint": server.endpoint},
        "tuning": {"iterations": 1},
    }
    config = toy_experiment(tmp_path, strategies=["api", "guided"], **settings)
    write(tmp_path / "words.tsv", ["wolf\twilk"])
    server.script += [None, SPENT]
    message = lexmt("run", config, fails=True)
    assert "wait until tomorrow" in message
    output = lexmt("run", config)
    assert len(server.asked) == 4 and {query["lemma"] for query in server.asked} == set(RARE) - {
        "wolf"
    }
    for strategy in ("api", "guided"):
        row = read_scores(tmp_path / "results")["en-pl", strategy, "test"]
        assert row["oov_translated"] == row["oov_tokens"]
    assert KEY not in message + output
    assert not [
        path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


STAND_IN = """
from enum import Enum
from types import SimpleNamespace as Item
class Language(Enum):
    EN, PL = 1, 2
    from_iso = staticmethod(lambda iso: Language[iso.upper()])
SENSES = {Language.EN: [Item(full_lemma="ice_cream", source=Item(name="WN"), sense_number=1)],
          Language.PL: [Item(full_lemma="lody\\t(deser)", source=Item(name="WIKI"))]}
def iterator():
    yield Item(id="bn:1n", synset_degree=7, senses=SENSES.get)
"""


def test_export_writes_a_dump_that_lexmt_reads(tmp_path):
    out = tmp_path / "senses.tsv.gz"
    assert "--python" in lexmt("babelnet", "export", "en", "pl", "--out", out, fails=True)
    assert not out.exists()
    environment = {
        **os.environ,
        "PYTHONPATH": str(write(tmp_path / "api/babelnet.py", [STAND_IN]).parent),
    }
    lexmt("babelnet", "export", "en", "pl", "--out", out, env=environment)
    assert lexmt("lexicon", out, "--pair", "en-pl") == "ice cream\tlody\n"
