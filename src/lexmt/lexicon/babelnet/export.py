"""`python export.py LANGUAGE...` prints an offline index as a sense dump.

The official API needs Python 3.8, so this is a script that imports nothing of lexmt.
"""

from __future__ import annotations

import sys


def export(codes: list[str]) -> None:
    try:
        import babelnet
    except ImportError:
        sys.exit(f"{sys.executable} has no BabelNet API. Name one that has with --python.")
    try:
        wanted = [babelnet.Language.from_iso(code) for code in codes]
    except KeyError as error:
        sys.exit(f"BabelNet has no language {error}.")
    write(["synset_id", "language", "lemma", "source", "sense_number", "degree"])
    for synset in babelnet.iterator():
        for language in wanted:
            for sense in synset.senses(language):
                number = getattr(sense, "sense_number", None) or ""
                lemma, source = sense.full_lemma, sense.source.name
                write([synset.id, language.name, lemma, source, number, synset.synset_degree])


def write(cells: list[object]) -> None:
    row = "\t".join(" ".join(str(cell).split()) for cell in cells)
    sys.stdout.buffer.write(f"{row}\n".encode())


if __name__ == "__main__":
    export(sys.argv[1:])
