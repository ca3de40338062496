"""American checkers (English draughts): boards, an engine, endgame tables, PDN and matches.

>>> board = Board()
>>> board.push("11-15")
>>> Engine().search(board, depth=8).move in board.legal_moves
True
"""

from ._core import (
    MOVE_COUNT,
    STARTING_FEN,
    Attempt,
    Batch,
    Board,
    Book,
    BookMove,
    Engine,
    Exercise,
    Feedback,
    Finding,
    GamesFound,
    Hint,
    IllegalMoveError,
    Move,
    MoveCounts,
    MoveReview,
    ResultCounts,
    Review,
    ScoredLine,
    SearchResult,
    Side,
    Solution,
    Tablebase,
    TablebaseMove,
    ballots,
    drills,
    find_mistakes,
    find_puzzles,
    hint,
    label,
    legal_mask,
    observe,
    opening,
    opening_name,
    perft,
    puzzles,
    version,
)
from .games import search_games
from .matches import Command, Forfeit, MatchScore, match
from .pdn import Game, Line, Ply, parse_pdn, read_pdn, write_pdn

__version__ = version()

BLACK = Side.BLACK
WHITE = Side.WHITE

__all__ = [
    "BLACK",
    "MOVE_COUNT",
    "STARTING_FEN",
    "WHITE",
    "Attempt",
    "Batch",
    "Board",
    "Book",
    "BookMove",
    "Command",
    "Engine",
    "Exercise",
    "Feedback",
    "Finding",
    "Forfeit",
    "Game",
    "GamesFound",
    "Hint",
    "IllegalMoveError",
    "Line",
    "MatchScore",
    "Move",
    "MoveCounts",
    "MoveReview",
    "Ply",
    "ResultCounts",
    "Review",
    "ScoredLine",
    "SearchResult",
    "Side",
    "Solution",
    "Tablebase",
    "TablebaseMove",
    "ballots",
    "drills",
    "find_mistakes",
    "find_puzzles",
    "hint",
    "label",
    "legal_mask",
    "match",
    "observe",
    "opening",
    "opening_name",
    "parse_pdn",
    "perft",
    "puzzles",
    "read_pdn",
    "search_games",
    "write_pdn",
]
