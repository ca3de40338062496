import { opposite, type Side } from "./sides.js";
import type { Game, Place, Ply, Result, Variation } from "./types.js";

/** A move and the position after it. The root has no move. The first child continues the line. */
export class MoveNode {
  readonly children: MoveNode[] = [];
  /** How many moves lead here. */
  readonly ply: number;
  marks = "";
  glyphs: number[] = [];
  comments: string[] = [];
  /** If it starts a variation: the comments before that, and after its closing bracket. */
  foreword: string[] = [];
  afterword: string[] = [];

  constructor(
    readonly parent?: MoveNode,
    readonly move = "",
  ) {
    this.ply = parent ? parent.ply + 1 : 0;
    parent?.children.push(this);
  }

  get next(): MoveNode | undefined {
    return this.children[0];
  }

  /** The nodes from the first move to this one. */
  get path(): MoveNode[] {
    const path: MoveNode[] = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.reverse().slice(1);
  }

  get moves(): string[] {
    return this.path.map((node) => node.move);
  }

  /** The last node of this line. */
  get end(): MoveNode {
    let node = this.next;
    while (node?.next) node = node.next;
    return node ?? this;
  }

  /** The first move of the variation that this is in. Nothing on the main line. */
  get branch(): MoveNode | undefined {
    return this.path.reverse().find((node) => node.parent?.next !== node);
  }

  child(move: string): MoveNode | undefined {
    return this.children.find((child) => child.move === move);
  }

  /** Adds those of the moves that are new, and gives the node of the last. */
  add(moves: readonly string[]): MoveNode {
    return moves.reduce<MoveNode>(
      (node, move) => node.child(move) ?? new MoveNode(node, move),
      this,
    );
  }

  /** Adds a line with its variations. A move that is here already keeps its marks and comments. */
  graft(line: readonly Ply[]): void {
    line.reduce<MoveNode>((parent, { move, marks, comments, variations }) => {
      const node = parent.child(move) ?? Object.assign(parent.add([move]), { comments });
      if (!marksOf(node)) node.marks = marks;
      for (const variation of variations) parent.graft(variation.moves);
      return node;
    }, this);
  }

  remove(): void {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** Makes its variation the continuation of the line that it left. */
  promote(): void {
    const { branch } = this;
    branch?.remove();
    branch?.parent?.children.unshift(branch);
  }
}

/** A game with its variations. It takes the moves on trust: the engine has checked them. */
export class GameTree {
  readonly root = new MoveNode();
  readonly fen: string;
  readonly maxCapture: boolean;
  tags: Game["tags"];
  result: Result;

  constructor(game: Game) {
    this.fen = game.fen;
    this.maxCapture = game.maxCapture;
    this.tags = game.tags.map(([name, value]) => [name, value]);
    this.result = game.result;
    this.root.comments = [...game.comments];
    grow(this.root, game.moves);
  }

  toGame(): Game {
    const { fen, maxCapture, tags, result, root } = this;
    const comments = [...root.comments];
    return {
      tags: [...tags],
      fen,
      maxCapture,
      result,
      comments,
      moves: plies(root.next, comments),
    };
  }

  tag(name: string): string {
    return this.tags.find(([it, value]) => sameName(it, name) && value)?.[1] ?? "";
  }

  setTag(name: string, value: string): void {
    const index = this.tags.findIndex(([it]) => sameName(it, name));
    this.tags[index < 0 ? this.tags.length : index] = [name, value];
  }

  /** The player's name, or nothing if it is not known. */
  player(side: Side): string {
    const name = this.tag(side) || (this.tag(opposite(side)) && this.tag("Red"));
    return name === "?" ? "" : name;
  }

  /** The node that the moves lead to, if they are all in the tree. */
  find(moves: readonly string[]): MoveNode | undefined {
    return find(this.root, moves);
  }

  placeOf(node: MoveNode): Place {
    return { fen: this.fen, maxCapture: this.maxCapture, moves: node.moves };
  }

  turnAt(node: MoveNode): Side {
    return this.#halfMoves(node) % 2 === 0 ? "black" : "white";
  }

  /** The number written before its move: `12.` for Black's, and `12…` for White's. */
  numberOf(node: MoveNode): string {
    return Math.ceil(this.#halfMoves(node) / 2) + (this.turnAt(node) === "white" ? "." : "…");
  }

  labelOf(node: MoveNode): string {
    return node.parent ? `${this.numberOf(node)} ${node.move}${marksOf(node)}` : "Start";
  }

  #halfMoves(node: MoveNode): number {
    return node.ply + (this.fen.startsWith("W") ? 1 : 0);
  }
}

/** PDN's glyphs $1 to $6. */
export const MARKS = ["!", "?", "!!", "??", "!?", "?!"];

export function marksOf(node: MoveNode): string {
  return node.marks || (node.glyphs.map((glyph) => MARKS[glyph - 1]).find(Boolean) ?? "");
}

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

// A file may give one move twice, as the move played and as the start of a variation.
function find(root: MoveNode, moves: readonly string[]): MoveNode | undefined {
  let nodes = [root];
  for (const move of moves) {
    nodes = nodes.flatMap((node) => node.children.filter((child) => child.move === move));
  }
  return nodes[0];
}

function grow(from: MoveNode, line: readonly Ply[]): MoveNode | undefined {
  let parent = from;
  let first: MoveNode | undefined;
  for (const { move, marks, glyphs, comments, variations } of line) {
    const node = new MoveNode(parent, move);
    Object.assign(node, { marks, glyphs: [...glyphs], comments: [...comments] });
    for (const { comments: foreword, moves, afterword } of variations) {
      const start = grow(parent, moves);
      if (start) Object.assign(start, { foreword, afterword });
      else node.comments.push(...foreword, ...afterword);
    }
    first ??= node;
    parent = node;
  }
  return first;
}

/** A promoted variation has no brackets any more, so its foreword joins the comments before it. */
function plies(first: MoveNode | undefined, commentsBefore: string[]): Ply[] {
  const line: Ply[] = [];
  for (let node = first; node; node = node.next) {
    const [main, ...others] = node.parent?.children ?? [];
    (line.at(-1)?.comments ?? commentsBefore).push(...node.foreword);
    line.push({
      move: node.move,
      marks: node.marks,
      glyphs: [...node.glyphs],
      comments: [...node.comments, ...(node === main ? node.afterword : [])],
      variations: node === main ? others.map(variation) : [],
    });
  }
  return line;
}

function variation(first: MoveNode): Variation {
  const comments: string[] = [];
  return { comments, moves: plies(first, comments), afterword: [...first.afterword] };
}
