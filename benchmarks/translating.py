"""What a user of trained systems waits for, each beside the first system.

python benchmarks/translating.py TEXT SYSTEM_DIR...
"""

import subprocess
import sys
import time
from functools import partial
from itertools import chain
from pathlib import Path

from measure import LEXMT, quickest, show

import lexmt
from lexmt.io.files import read_lines


def first_line(system: str, line: str) -> float:
    started = time.perf_counter()
    with subprocess.Popen(
        [*LEXMT, "translate", system], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()
        process.stdout.readline()
        return time.perf_counter() - started


def command(system: str, lines: list[str]) -> None:
    text = "".join(f"{line}\n" for line in lines).encode()
    subprocess.run([*LEXMT, "translate", system], input=text, stdout=subprocess.DEVNULL, check=True)


def main(path: str, *systems: str) -> None:
    lines = list(read_lines(Path(path)))
    words, columns = list(chain(*lexmt.load(systems[0]).model.tokeniser(lines).words())), []
    for system in systems:
        translate = lexmt.load(system).translate
        tasks = {
            f"The command, {len(lines):,} lines": partial(command, system, lines),
            "Python, 100 lines one at a time": lambda t=translate: [
                t([line]) for line in lines[:100]
            ],
            **{
                f"Python, a line of {n:,} words": partial(translate, [" ".join(words[:n])])
                for n in (1000, 10_000)
            },
        }
        first = min(first_line(system, lines[1]) for _ in range(3))
        columns.append([first, *map(quickest, tasks.values())])
    rows = [
        [name, *times, *(t / times[0] for t in times[1:])]
        for name, *times in zip(["The command's first line", *tasks], *columns, strict=True)
    ]
    names = [Path(system).parent.name for system in systems]
    show(rows, ["Seconds", *names, *["Ratio"] * len(names[1:])])


if __name__ == "__main__":
    main(*sys.argv[1:])
