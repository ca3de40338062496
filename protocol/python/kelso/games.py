"""Searching files of games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal

from . import _core
from ._core import Board, GamesFound

Path = str | os.PathLike[str]


def search_games(
    files: Path | Iterable[Path],
    board: Board | None = None,
    *,
    ballot: str = "",
    material: str = "",
    with_reversed: bool = False,
    player: str = "",
    opponent: str = "",
    black: str = "",
    white: str = "",
    event: str = "",
    date: str = "",
    result: str = "",
    duplicates: Literal["keep", "skip", "only"] = "keep",
    limit: int = 1000,
) -> GamesFound:
    """Counts the games that reach the board's position and meet the rest, as `kelso games` does.

    It keeps the first `limit` of them. A bad record is skipped, and named in `errors`.
    """
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    rule = _core.Duplicates.__members__.get(duplicates.upper())
    if rule is None:
        raise ValueError("duplicates must be keep, skip or only")
    query = _core.GameQuery(
        board, ballot, material, with_reversed, player, opponent, black, white, event, date, result
    )
    return _core.search_files(paths, query, rule, limit)
