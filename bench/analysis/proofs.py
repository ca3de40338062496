#!/usr/bin/env python3
"""Measures `kelso analyze --solve`.

problems  solves the distinct problems of seven or more pieces in the files, on one thread each.
          Every second one was set aside before any tuning, and those are counted apart.
truth     solves random positions with tables that are too small for them, checks each bound
          against larger tables, and has `kelso verify` check each proof.

Example: bench/analysis/proofs.py problems build/kelso problems.pdn --tables ~/tables6
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Row = dict[str, Any]

RANK = {"loss": 0, "draw": 1, "win": 2}
PARTS = {"tuning": slice(0, None, 2), "set-aside": slice(1, None, 2), "whole": slice(None)}


def run(command: list[str], text: str = "") -> str:
    """Real files have bad records, so only a run that gives nothing counts as failed."""
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(done.stderr)
    return done.stdout


def rows(command: list[str], text: str = "") -> list[Row]:
    return [json.loads(line) for line in run([*command, "--json"], text).splitlines()]


def solve(given: argparse.Namespace, text: str, pieces: int, *flags: str) -> list[Row]:
    tables = ["--option", f"EndgamePath={given.tables}", "--option", f"EndgamePieces={pieces}"]
    threads = ["--threads", str(given.threads)]
    return rows([given.kelso, "analyze", "-", "--solve", *threads, *tables, *flags], text)


def measure_problems(given: argparse.Namespace) -> None:
    distinct: dict[str, Row] = {}
    for record in rows([given.kelso, "pdn", *given.files]):
        if record["ok"] and len(re.findall(r"\d+", record["fen"])) >= 7:
            distinct.setdefault(record["fen"], record)
    for name in given.part or ["tuning", "set-aside"]:
        problems = list(distinct.values())[PARTS[name]][:: given.every]
        text = "".join(f'[FEN "{it["fen"]}"] {it["result"]}\n\n' for it in problems)
        solved: Counter[str] = Counter()
        posed: Counter[str] = Counter()
        for row in solve(given, text, 6, "--movetime", str(given.movetime)):
            kind = "draws" if row.get("published") == "draw" else "wins and losses"
            posed.update([kind, "all"])
            if row["certain"]:
                solved.update([kind, "all"])
            if row.get("disproved"):
                event = problems[row["game"] - 1]["tags"].get("Event")
                bounds = f"{row['at_least']} to {row['at_most']}"
                print(f"{event}: {row['fen']} is published as a {row['published']}: {bounds}")
        print(f"{name}: " + ", ".join(f"{kind} {solved[kind]} of {posed[kind]}" for kind in posed))


def random_fen(chance: random.Random, pieces: int) -> str:
    """The sides are as level as can be, since a rout would test little."""
    squares = chance.sample(range(1, 33), pieces)
    sides = []
    for own, crowning_row in ((squares[::2], range(1, 5)), (squares[1::2], range(29, 33))):
        crowned = [square in crowning_row or chance.random() < 0.3 for square in own]
        sides.append(",".join("K" * king + str(at) for king, at in zip(crowned, own, strict=True)))
    return f"{chance.choice('BW')}:W{sides[0]}:B{sides[1]}"


def measure_truth(given: argparse.Namespace) -> None:
    chance = random.Random(given.seed)
    text = "".join(random_fen(chance, given.pieces) + "\n" for _ in range(given.count))
    probed = run([given.kelso, "db", "probe", "--dir", given.tables], text)
    truths = [RANK[line.split()[0]] for line in probed.splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        proofs = str(Path(folder) / "all.proof")
        flags = ["--nodes", str(given.nodes), "--hash", "4", "--proof", proofs]
        found = solve(given, text, given.given_pieces, *flags)
        checks = rows([given.kelso, "verify", proofs, "--dir", given.tables])
    wrong = [
        row["fen"]
        for row, truth in zip(found, truths, strict=True)
        if not RANK[row["at_least"]] <= truth <= RANK[row["at_most"]]
    ]
    refused = [check["fen"] for check in checks if not check["holds"]]
    outcomes = dict(Counter(row["outcome"] for row in found))
    print(f"{outcomes}; {len(checks)} proofs; wrong: {wrong}; refused: {refused}")
    raise SystemExit(bool(wrong or refused))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["problems", "truth"])
    parser.add_argument("kelso")
    parser.add_argument("files", nargs="*", help="for problems: the collections")
    parser.add_argument("--tables", required=True, help="the folder of endgame tables")
    parser.add_argument("--threads", type=int, default=1, help="positions at a time")
    parser.add_argument("--movetime", type=int, default=10_000)
    parser.add_argument("--every", type=int, default=1, help="take one problem in so many")
    parser.add_argument("--part", action="append", choices=PARTS, help="default: each half")
    parser.add_argument("--pieces", type=int, default=5, help="for truth: on the board")
    parser.add_argument("--given-pieces", type=int, default=4, help="in the solver's tables")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    (measure_problems if given.measure == "problems" else measure_truth)(given)


if __name__ == "__main__":
    main()
