import type { Backend } from "../backend.js";
import { type Colours, nameOf, type Side } from "../model/sides.js";
import { GameTree } from "../model/tree.js";
import type { Exercise, Game, GameDraft, Review } from "../model/types.js";

/** The terms of a game that is being played, and how it stands. */
export interface Contest {
  /** Null when two people play. */
  engine: Side | null;
  level: number;
  /** The house rule under which a missed jump forfeits the game. */
  strict: boolean;
  /** In milliseconds. */
  clock: Record<Side | "increment", number> | null;
  /** The moves that were given before play began, which cannot be taken back. */
  givenPlies: number;
  /** A sentence, once it is over. */
  outcome?: string;
}

/** What comes after an exercise: those that are `left`, or else more puzzles. */
export interface Course {
  left?: Exercise[];
  theme?: string;
}

/** An exercise, and how the learner stands in it. */
export interface Lesson {
  exercise: Exercise;
  course: Course;
  /** The moves that have been accepted, with their replies. */
  plies: number;
  /** Whether there has been no wrong move and no hint. */
  isClean: boolean;
  /** Whether the progress has it yet. */
  isKept: boolean;
  /** The coach's last words. */
  text: string;
  /** Set once it is over. */
  outcome?: string;
}

/** The record of a file that a game came from. */
export interface Source {
  file: string;
  index: number;
  /** Its text then. If the file no longer has that there, saving must not replace it. */
  text: string;
}

/** All that belongs to one game on the board, as plain data. */
export interface StudyData {
  id: string;
  /** When it was last stored, or 0. */
  time: number;
  game: Game;
  /** Whether it has changes that are in no file. */
  unsaved: boolean;
  contest?: Contest;
  lesson?: Lesson;
  review?: Omit<Review, "annotated">;
  source?: Source;
}

export type Study = Omit<StudyData, "game"> & { tree: GameTree };

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newStudy(game: Game, more: Partial<Study> = {}): Study {
  return { id: newId(), time: 0, unsaved: false, tree: new GameTree(game), ...more };
}

export const studyOf = ({ game, ...rest }: StudyData): Study => newStudy(game, rest);

/** Has the engine check a draft, and spell its position and moves in the standard way. */
export async function completed(backend: Backend, draft: GameDraft): Promise<Game> {
  const { games, errors } = await backend.readPdn(await backend.writePdn(draft));
  if (!games[0]) throw new Error(errors[0]?.message ?? "there is no game");
  return games[0];
}

export function titleOf(tree: GameTree, colours: Colours): string {
  if (!tree.player("black") && !tree.player("white")) return tree.tag("Event").replace(/^\?$/, "");
  const name = (side: Side) => tree.player(side) || nameOf(side, colours);
  return `${name("black")} – ${name("white")}`;
}
