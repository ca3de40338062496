"""American checkers (English draughts): boards, an engine, endgame tables, PDN and matches.

>>> board = Board()
>>> board.push("11-15")
>>> Engine().search(board, depth=8).move in board.legal_moves
True
"""

from ._core import (
    MOVE_COUNT,
    STARTING_FEN,
    Batch,
    Board,
    Book,
    BookMove,
    Engine,
    Finding,
    IllegalMoveError,
    Move,
    MoveReview,
    Review,
    ScoredLine,
    SearchResult,
    Side,
    Solution,
    Tablebase,
    TablebaseMove,
    label,
    legal_mask,
    observe,
    perft,
    version,
)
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
    "Batch",
    "Board",
    "Book",
    "BookMove",
    "Command",
    "Engine",
    "Finding",
    "Forfeit",
    "Game",
    "IllegalMoveError",
    "Line",
    "MatchScore",
    "Move",
    "MoveReview",
    "Ply",
    "Review",
    "ScoredLine",
    "SearchResult",
    "Side",
    "Solution",
    "Tablebase",
    "TablebaseMove",
    "label",
    "legal_mask",
    "match",
    "observe",
    "parse_pdn",
    "perft",
    "read_pdn",
    "write_pdn",
]
