/** A position and how it arose. The moves matter for the draw rules. */
export interface Place {
  /** The start of the game if left out. */
  fen?: string;
  moves?: readonly string[] | string;
  /** The house rule that allows only the jumps that take the most pieces. */
  maxCapture?: boolean;
}

/** The first limit reached ends a search. With none, it goes on until `stop()`. */
export interface Limits {
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  movetime?: number;
}

export interface SearchRequest extends Place, Limits {
  /** Ignores the level and the book. */
  analysis?: boolean;
  /** That of the side to move, in milliseconds. The engine chooses how much of it to use. */
  clock?: { remaining: number; increment?: number };
  /** Called after each iteration. */
  onProgress?: (soFar: SearchResult) => void;
}

export interface ScoredLine {
  /** Null only if there is no legal move. */
  move: string | null;
  /** For the side to move, in hundredths of a man. */
  score: number;
  /** The moves to the end, negative for a loss, if they are known. */
  mate: number | null;
  /** Whether the score is a proved win, loss or draw. */
  certain: boolean;
  /** What a draw from the tables would be without the 80-ply rule, if that is a win or a loss. */
  spoiled?: Value | null;
  pv: string[];
}

export interface SearchResult extends ScoredLine {
  depth: number;
  nodes: number;
  /** In milliseconds. */
  time: number;
  fromBook: boolean;
  /** As many as the option MultiPV asks for, the best first. */
  lines: ScoredLine[];
}

/** `1-0` is a win for Black, who moves first. */
export type Result = "1-0" | "0-1" | "1/2-1/2" | "*";

export interface LegalMove {
  move: string;
  /** Each square on which the piece stands, both ends included. */
  path: number[];
  /** Every route that it can take. Only a king's circuit has more than `path`. */
  paths: number[][];
  captured: number[];
}

export interface Position {
  fen: string;
  turn: "black" | "white";
  /** A letter for each of squares 1 to 32: `b`, `w`, `B` or `W` for a king, or `.`. */
  squares: string;
  legalMoves: LegalMove[];
  result: Result;
  ending: "no moves" | "repetition" | "80-ply rule" | null;
  /** The ending as a sentence. */
  endingText: string | null;
}

export interface Refusal {
  /** Such as "a man cannot move backwards". */
  reason: string;
  /** Whether it is a step that only a jump forbids, which forfeits a strict game. */
  missedJump: boolean;
}

export interface Opening {
  name: string;
  /** Only if it is not the usual start. */
  fen?: string;
  moves: string[];
}

export type Deck = "3move" | "2move" | "11man";

/** A move and what is written after it. Each variation is played in place of the move. */
export interface Ply {
  move: string;
  marks: string;
  glyphs: number[];
  comments: string[];
  variations: Variation[];
}

export interface Variation {
  /** Those before the first move. */
  comments: string[];
  moves: Ply[];
  /** The comments after its closing bracket. */
  afterword: string[];
}

export interface Game {
  /** In the file's order. For FEN, MaxCapture and Result, the fields below count. */
  tags: [name: string, value: string][];
  fen: string;
  maxCapture: boolean;
  result: Result;
  comments: string[];
  moves: Ply[];
}

/** A Game with any part left out, whose moves may be bare text. */
export type GameDraft = Partial<Omit<Game, "moves">> & {
  moves?: readonly (string | (Partial<Ply> & { move: string }))[];
};

export interface Problem {
  /** The record and the line count from 1. */
  record: number;
  line: number;
  message: string;
}

/** A record with an error is not among the games. */
export interface PdnContents {
  games: Game[];
  errors: Problem[];
  warnings: Problem[];
}

/** A record without its moves. */
export interface ListedGame {
  /** Where it starts, in bytes of UTF-8. It ends where the next one starts. */
  offset: number;
  /** That of the error, or else of the record, from 1. */
  line: number;
  black: string;
  white: string;
  event: string;
  date: string;
  /** Such as `Glasgow, ballot 126`, or empty. */
  opening: string;
  result: Result;
  plies: number;
  error: string | null;
}

/** Keeps the games for `exploreGames`, in place of those from index `first` on. */
export interface Shelving {
  collection: string;
  first?: number;
}

export interface ExploreRequest extends Place {
  collection: string;
  /** Whether the position also counts with the colours reversed. */
  reversed?: boolean;
  /** Words of a name, in any letter case. */
  player?: string;
  black?: string;
  white?: string;
  /** How many games to list; 20 by default. */
  list?: number;
}

export interface ResultCounts {
  games: number;
  blackWins: number;
  whiteWins: number;
  draws: number;
}

export interface Exploration extends ResultCounts {
  /** The most played first. */
  moves: (ResultCounts & { move: string })[];
  /** Each game's place in the collection, and the moves that lead to the position. */
  list: { index: number; ply: number; reversed: boolean }[];
}

export interface ReviewRequest extends Limits {
  game: GameDraft;
  /** Gets the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface MoveReview {
  /** How many moves came before it. */
  ply: number;
  move: string;
  verdict: "good" | "dubious" | "blunder";
  /** How far it falls short of the best, in hundredths of a man. */
  loss: number;
  /** Whether the verdict rests on certain results, and not on estimates. */
  proved: boolean;
  played: ScoredLine;
  best: ScoredLine;
}

export interface Review {
  moves: MoveReview[];
  /** The `ply` of the move that lost the game, if it was lost. */
  losingPly: number | null;
  /** Whether `stop()` cut it short. It then lacks the first moves. */
  stopped: boolean;
  conclusion: string;
  /** The game with Kelso's marks and notes. */
  annotated: Game;
}

export type Value = "win" | "draw" | "loss";

export interface ProbedMove {
  move: string;
  value: Value;
  spoiled: Value | null;
  /** The plies to the next capture or man's move. */
  distance: number;
  pliesToEnd: number | null;
}

export interface Probe {
  /** For the side to move, without regard to the game's history. */
  value: Value;
  /** What a draw would be without the 80-ply rule, if that is a win or a loss. */
  spoiled: Value | null;
  /** The best first, under both draw rules. */
  moves: ProbedMove[];
}

/** What is proved for the side to move, under both draw rules. */
export interface Finding {
  atLeast: Value;
  atMost: Value;
  provedPositions: number;
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface SolveRequest extends Place, Limits {
  /** Asks for `Solution.proof`, which may be many megabytes long. */
  proof?: boolean;
  /** Called when a bound moves, and about once a second. */
  onProgress?: (soFar: Finding) => void;
}

export interface Solution extends Finding {
  /** Null unless it is solved. */
  value: Value | null;
  /** Why the work ended. */
  halt: "solved" | "nodes" | "time" | "memory" | "stopped";
  /** The main line, or else the best guess. */
  best: ScoredLine;
  /** The other first moves that are proved to do as well. */
  secondSolutions: string[];
  conclusion: string;
  /** The position with the solution for its moves. An only move has the mark `*`. */
  game: Game;
  /** The text that `kelso verify` checks, if it was asked for and anything is proved. */
  proof: string | null;
}

export interface BookMove {
  move: string;
  score: number;
  /** Whether it is the best move, or as good. */
  isGood: boolean;
  pv: string[];
}

/** A position for a learner, who has the move. */
export interface Exercise {
  kind: "puzzle" | "mistake" | "drill";
  fen: string;
  maxCapture: boolean;
  goal: "win" | "draw";
  task: string;
  /** Of a puzzle: both sides' moves, its themes, and its difficulty from 1 to 10. */
  pv: string[];
  themes: string[];
  difficulty: number;
  name: string;
  advice: string;
  /** The mistake. */
  played: string | null;
  /** Of a drill: why Kelso may miss a slip, and whether `progress` has it as solved. */
  caveat?: string;
  solved?: boolean;
}

/** An exercise, and the moves of both sides that have been accepted. */
export interface Attempt {
  exercise: Exercise;
  moves?: readonly string[];
}

export interface Feedback {
  /** A wrong move is not played. After `right`, the reply is, and the learner moves again. */
  mark: "right" | "wrong" | "solved" | "failed";
  reply: string | null;
  refutation: string[];
  text: string;
}

export interface Hint {
  move: string;
  reason: string;
}

export interface PuzzleRequest {
  /** The `text` of a Progress. */
  progress?: string;
  theme?: string;
  /** Such as `4` or `3-6`. */
  difficulty?: string;
  /** What `kelso puzzles` wrote, in place of the built-in set. */
  puzzles?: string;
}

export interface ProgressChange {
  progress?: string;
  /** Another's text, to merge. */
  imported?: string;
  exercise?: Exercise;
  solved?: boolean;
}

export interface Progress {
  /** For the caller to keep. */
  text: string;
  summary: string;
  level: number;
}

/** What Kelso answers in JSON (protocol/json/service.hpp), be it in a worker or behind a server. */
export interface Service {
  position(place?: Place): Promise<Position>;
  refusal(attempt: Place & { move: string }): Promise<Refusal | null>;
  diagram(place?: Place): Promise<string>;
  openings(set?: Deck | "named"): Promise<Opening[]>;
  findOpening(request: { text: string; deck?: Deck }): Promise<Opening>;
  listGames(text: string, shelving?: Shelving): Promise<ListedGame[]>;
  exploreGames(request: ExploreRequest): Promise<Exploration | null>;
  nextPuzzle(request?: PuzzleRequest): Promise<Exercise | null>;
  drills(request?: { progress?: string }): Promise<Exercise[]>;
  progress(change: ProgressChange): Promise<Progress>;
  findPuzzles(request: { game: GameDraft; nodes?: number }): Promise<Exercise[]>;
  findMistakes(request: { game: GameDraft } & Limits): Promise<Exercise[]>;
  attempt(request: Attempt & { move: string }): Promise<Feedback>;
  hint(request: Attempt | (Place & Limits)): Promise<Hint>;
  readPdn(text: string, rule?: Pick<Place, "maxCapture">): Promise<PdnContents>;
  writePdn(game: GameDraft): Promise<string>;
  probe(place: Place): Promise<Probe | null>;
  bookMoves(place?: Place): Promise<BookMove[]>;
  search(request?: SearchRequest): Promise<SearchResult>;
  review(request: ReviewRequest): Promise<Review>;
  solve(request: SolveRequest): Promise<Solution>;
  acceptsDraw(offer: Place & { engineSide: Position["turn"] }): Promise<boolean>;
  stop(): void;
  newGame(): Promise<void>;
}

export type OptionValue = string | number | boolean;

export interface EngineSetup {
  /** Those of the text protocol, such as `Hash` and `Skill Level`. */
  options?: Readonly<Record<string, OptionValue>>;
  /** How many threads to search with. Where a page may not have threads, it gets one. */
  threads?: number;
}

export type ErrorKind =
  | "bad-input"
  | "illegal-move"
  | "file"
  | "busy"
  | "damaged"
  | "resources"
  | "closed";

export class KelsoError extends Error {
  override readonly name = "KelsoError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}
