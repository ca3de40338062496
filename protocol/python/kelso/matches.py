"""Matches between engines, programs and functions, with the referee of `kelso match`."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from . import _core
from ._core import Board, Engine, Move
from .pdn import Game

Word = str | os.PathLike[str]


@dataclass(frozen=True)
class Command:
    """A program that plays. Text is split into words as a shell would, but no shell runs it."""

    line: Word | Sequence[Word]
    options: Mapping[str, object] = field(default_factory=dict)
    protocol: Literal["uci", "ugi", "hub"] = "uci"

    def words(self) -> list[str]:
        """The program and its arguments."""
        if isinstance(self.line, str):
            words = shlex.split(self.line, posix=os.name != "nt")
        elif isinstance(self.line, os.PathLike):
            words = [os.fspath(self.line)]
        else:
            words = [os.fspath(word) for word in self.line]
        if not words:
            raise ValueError("the command is empty")
        return words


Player = Engine | Command | Word | Sequence[Word] | Callable[[Board], Move | str]


@dataclass(frozen=True)
class Forfeit:
    """A game that a player lost by breaking down. `game` counts from 1."""

    game: int
    player: str
    cause: str
    exception: BaseException | None


@dataclass(frozen=True)
class MatchScore:
    """The result from the first player's side. The Elo and its 95% interval leave out repeats."""

    wins: int
    losses: int
    draws: int
    repeats: int
    elo: float
    interval: tuple[float, float]
    summary: str = field(repr=False)
    games: list[Game] = field(repr=False)
    forfeits: list[Forfeit]

    def __str__(self) -> str:
        return self.summary.rstrip()


def _entrant(player: Player) -> tuple[object, str]:
    if isinstance(player, Engine):
        return player, "Kelso"
    if callable(player):
        return player, getattr(player, "__name__", type(player).__name__)
    command = player if isinstance(player, Command) else Command(player)
    return command, Path(command.words()[0]).stem


def match(
    first: Player,
    second: Player,
    *,
    games: int = 100,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    tc: str | None = None,
    openings: Word = "3move",
    seed: int | None = None,
    max_capture: bool = False,
    concurrency: int = 1,
    on_game: Callable[[Game], object] | None = None,
) -> MatchScore:
    """Plays each opening with both colours, so `games` is even.

    A player is an Engine, whose options are copied; a Command or just its words; or a function
    that gets a Board and returns a move. One that raises, crashes or plays an illegal move
    forfeits that game. Give one limit: `nodes`, `depth`, `movetime` in milliseconds, or a clock
    such as `tc="10+0.1"`. `openings` is a set such as `3move`, `2move`, `11man` or `unbalanced`,
    names or numbers with commas between them, or a file. `seed` shuffles it.
    """
    offered = {"nodes": nodes, "depth": depth, "movetime": movetime, "tc": tc}
    limits = [(kind, str(value)) for kind, value in offered.items() if value is not None]
    (one, one_name), (other, other_name) = _entrant(first), _entrant(second)
    if not limits and callable(one) and callable(other):
        limits = [("depth", "1")]
    if len(limits) != 1:
        raise ValueError("give one of nodes, depth, movetime and tc")
    if games < 2 or games % 2:
        raise ValueError(f"games must be even, and at least 2, not {games}")
    names = [one_name, other_name] if one_name != other_name else [f"{one_name} {n}" for n in "12"]

    played: dict[int, Game] = {}
    forfeits: list[Forfeit] = []

    def keep(
        number: int, game: Game, forfeiter: str | None, cause: str, raised: BaseException | None
    ) -> None:
        played[number] = game
        if forfeiter is not None:
            forfeits.append(Forfeit(number, forfeiter, cause, raised))
        if on_game is not None:
            on_game(game)

    scores = _core.play_match(
        (one, other), names, games // 2, *limits[0], openings, seed, max_capture, concurrency, keep
    )
    return MatchScore(**scores, games=[played[n] for n in sorted(played)], forfeits=forfeits)
