"""An OPUS zip archive in Moses' format: a line-aligned file for each language."""

from lexmt import languages
from lexmt.corpus.formats import Versions
from lexmt.errors import InputError, NoText
from lexmt.io.files import check_same_length, decode_blocks, members, read_chunks, split_lines
from lexmt.io.source import Source
from lexmt.languages import Pair


def recognises(source: Source) -> bool:
    return source.suffix == ".zip"


def read(source: Source, pair: Pair) -> Versions:
    names, texts = members(source.path), {}
    for side, code in enumerate(pair):
        found = [name for name in names if languages.side_of(name.rpartition(".")[2], pair) == side]
        if len(found) != 1:
            raise (InputError if found else NoText)(
                f"{source.path}: expected one file that ends in .{code}, among: {', '.join(names[:20])}"
            )
        name = f"{source.path}/{found[0]}"
        blocks = decode_blocks(read_chunks(source.path, found[0]), name, source.encoding)
        texts[name] = [line for block in blocks for line in split_lines(block)]
    check_same_length({name: len(lines) for name, lines in texts.items()})
    one, other = texts.values()
    return [one], [other]
