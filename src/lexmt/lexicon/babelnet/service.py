"""BabelNet's HTTP API.

The key is part of every address, so no address and no message of the HTTP library is ever shown.
"""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx

from lexmt.errors import InputError
from lexmt.languages import Pair
from lexmt.lexicon.babelnet.cache import Answer, Question, open_cache
from lexmt.lexicon.babelnet.codes import code_of
from lexmt.progress import track

KEY_VARIABLE = "BABELNET_KEY"
TIMEOUT = 30.0  # seconds
WAITS = (1.0, 2.0, 4.0, 8.0)  # seconds before each new try


def look_up(words: Sequence[str], pair: Pair, endpoint: str, cache_path: Path) -> dict[str, Answer]:
    """Each word's senses in the target language. Only those that the cache lacks are sent."""
    source, target = map(code_of, pair)
    questions = {word: (endpoint.rstrip("/"), source, target, word) for word in words}
    with open_cache(cache_path) as cache, httpx.Client(timeout=TIMEOUT) as client:
        answers = {
            word: found for word in words if (found := cache.get(questions[word])) is not None
        }
        wanted = [word for word in words if word not in answers]
        for word in track(wanted, "asking BabelNet", len(wanted)):
            try:
                answers[word] = _ask(client, questions[word])
            except InputError as error:
                raise InputError(
                    f"{error}\n{len(answers):,} of {len(words):,} words are answered, and kept in "
                    f"{cache_path}. Run the same command again to go on from there."
                ) from None
            cache.put(questions[word], answers[word])
    return answers


def _ask(client: httpx.Client, question: Question) -> Answer:
    endpoint, source, target, word = question
    if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
        raise InputError(f"Set the environment variable {KEY_VARIABLE} to your BabelNet key.")
    query = {"lemma": word, "searchLang": source, "targetLang": target, "key": key}
    reply = _get(client, f"{endpoint}/getSenses", query)
    try:
        body = reply.json()
    except ValueError:
        body = None
    if reply.status_code == 200 and isinstance(body, list):
        return _senses(body, target)
    message = str(body.get("message", "")) if isinstance(body, dict) else "not a list of senses"
    if any(form in message for form in (key, str(httpx.QueryParams(k=key))[2:])):
        message = "(its message repeats the key)"
    advice = ""
    if reply.status_code in (403, 429) or "limit" in message:
        advice = (
            f"\nIf the daily quota is spent, wait until tomorrow. If not, check {KEY_VARIABLE}."
        )
    raise InputError(f"BabelNet answered with status {reply.status_code}: {message[:300]}{advice}")


def _get(client: httpx.Client, address: str, query: dict[str, str]) -> httpx.Response:
    for wait in (0, *WAITS):
        time.sleep(wait)
        try:
            reply = client.get(address, params=query)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            problem = type(error).__name__
            continue
        if reply.status_code < 500:
            return reply
        problem = f"status {reply.status_code}"
    raise InputError(f"BabelNet gave no answer in {len(WAITS) + 1} tries: {problem}.")


def _senses(body: list[Any], language: str) -> Answer:
    try:
        senses = [item.get("properties", item) for item in body]
        return [
            [
                sense["synsetID"]["id"],
                sense.get("fullLemma") or sense["lemma"]["lemma"],
                sense["source"],
            ]
            for sense in senses
            if sense["language"] == language
        ]
    except AttributeError, KeyError, TypeError:
        raise InputError(
            "BabelNet answered with senses in a form that lexmt does not know."
        ) from None
