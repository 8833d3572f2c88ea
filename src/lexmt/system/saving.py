"""Writing translations to a file, without ever replacing someone's work."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path
from xopen import xopen

from lexmt.errors import InputError
from lexmt.io.outputs import staged
from lexmt.stages import records
from lexmt.stages.files import UserFile


@contextmanager
def saving(out: Path, keeps_content: bool = False) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, with the permissions that it had.

    Unless the output `keeps_content`, it replaces only an empty file, or an earlier output
    that nobody has edited.
    """
    path = out.resolve()
    record = user_cache_path("lexmt") / "translated" / records.digest(str(path))
    if path.exists() and not path.is_file():
        raise InputError(f"{out} is not a file. Without --out, translations go to standard output.")

    def refuse_foreign() -> None:
        has_content = path.exists() and path.stat().st_size
        if has_content and not keeps_content and records.read(record) != UserFile(path).checksums:
            raise InputError(
                f"{out} exists already, and is left as it is. Remove it or, to fill a catalogue's "
                "empty entries in place, name it as the input too."
            )

    refuse_foreign()
    with staged(path) as scratch:
        with xopen(scratch, "wb", threads=0) as stream:
            yield stream
        refuse_foreign()
        if path.exists():
            shutil.copymode(path, scratch)
    with suppress(OSError):
        records.write(record, None if keeps_content else UserFile(path).checksums)
