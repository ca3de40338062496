#!/usr/bin/env python3
"""Counts the sacrifices in sacrifices.txt that each UCI engine misses.

Example: bench/search/sacrifices.py --movetime 20 ./new/kelso ./old/kelso
"""

import argparse
import shlex
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple


class Sacrifice(NamedTuple):
    fen: str
    move: str
    source: str


def read_sacrifices(tuning: bool) -> list[Sacrifice]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    found = [Sacrifice(*line.replace("#", "").split()) for line in lines if line[0] != "#"]
    return found[0 if tuning else 1 :: 2]


def count_misses(command: str, sacrifices: list[Sacrifice], movetime: int) -> Counter[str]:
    misses: Counter[str] = Counter()
    with subprocess.Popen(
        shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def ask(request: str, reply: str) -> list[str]:
            print(request, file=engine.stdin, flush=True)
            for line in engine.stdout or ():
                if line.startswith(reply):
                    return line.split()
            raise SystemExit(f"{command} ended without saying {reply}")

        # Larger tables would hold most of the answers.
        ask("uci\nsetoption name EndgamePieces value 4", "uciok")
        for fen, move, source in sacrifices:
            ask("ucinewgame\nisready", "readyok")
            played = ask(f"position fen {fen}\ngo movetime {movetime}", "bestmove")[1]
            misses[source] += played != move
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engines", nargs="+", help="a command for each")
    parser.add_argument("--movetime", type=int, default=20, help="in milliseconds")
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    given = parser.parse_args()
    sacrifices = read_sacrifices(given.tuning)
    posed = Counter(sacrifice.source for sacrifice in sacrifices)
    for command in given.engines:
        misses = count_misses(command, sacrifices, given.movetime)
        counts = ", ".join(f"{misses[source]} of {posed[source]} from {source}" for source in posed)
        print(f"{command} misses {counts}", flush=True)


if __name__ == "__main__":
    main()
