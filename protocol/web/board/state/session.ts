import type { Backend } from "../backend.js";
import type { Look } from "../components/board_view.js";
import { opposite, type Side } from "../model/sides.js";
import { GameTree, type MoveNode } from "../model/tree.js";
import type { Game, Place, Position } from "../model/types.js";
import { keepSettings, loadSettings, type Settings } from "./settings.js";
import type { Study } from "./study.js";
import { Thinker } from "./thinker.js";

/**
 * - `study`: another game is on the board. `place` follows.
 * - `edit`: the game, its contest or its review has changed.
 * - `wanted`: another node is about to be shown.
 * - `place`: another node is shown.
 * - `look`: a setting has changed, or the board was flipped.
 * - `task`: the engine has begun or ended a long job.
 * - `files`: a file of games has been read.
 */
type Change = "study" | "edit" | "wanted" | "place" | "look" | "task" | "files";

/** A leap is a move to a place that Back should return from. */
export type Stride = "step" | "leap";

interface Snapshot {
  game: Game;
  moves: string[];
}

/** The game on the board and the place in it. Every panel draws from here, so they all agree. */
export class Session {
  readonly thinker: Thinker;
  settings = loadSettings();
  bottom: Side = "black";
  /** The node that is shown, and how the user came to it. */
  node: MoveNode;
  stride: Stride = "step";
  /** The node that will be shown as soon as the engine has told its position. */
  wanted: MoveNode;

  readonly #listeners: { changes: Change[]; listener: () => void }[] = [];
  readonly #positions = new WeakMap<MoveNode, Position>();
  #past: Snapshot[] = [];
  #future: Snapshot[] = [];
  #lastEdit: unknown;
  #opening: Study | undefined;

  constructor(
    readonly backend: Backend,
    public study: Study,
    public position: Position,
  ) {
    this.thinker = new Thinker(backend, () => this.tell("task"));
    this.node = this.wanted = study.tree.root;
  }

  get tree(): GameTree {
    return this.study.tree;
  }

  get place(): Place {
    return this.tree.placeOf(this.node);
  }

  get look(): Look {
    return { bottom: this.bottom, colours: this.settings.colours, numbers: this.settings.numbers };
  }

  /** Whether a game or a lesson is under way, in which the user gets no analysis. */
  get isPlaying(): boolean {
    const underWay = this.study.contest ?? this.study.lesson;
    return underWay !== undefined && underWay.outcome === undefined;
  }

  get canUndo(): boolean {
    return this.#past.length > 0 && !this.isPlaying;
  }

  get canRedo(): boolean {
    return this.#future.length > 0 && !this.isPlaying;
  }

  on(changes: Change[], listener: () => void): void {
    this.#listeners.push({ changes, listener });
  }

  tell(change: Change): void {
    for (const { changes, listener } of this.#listeners) if (changes.includes(change)) listener();
  }

  choose(settings: Partial<Settings>): void {
    keepSettings((this.settings = { ...this.settings, ...settings }));
    this.tell("look");
  }

  flip(): void {
    this.bottom = opposite(this.bottom);
    this.tell("look");
  }

  async positionAt(node: MoveNode, tree = this.tree): Promise<Position> {
    const position = this.#positions.get(node) ?? (await this.backend.position(tree.placeOf(node)));
    this.#positions.set(node, position);
    return position;
  }

  async open(study: Study, node = study.tree.root, stride: Stride = "leap"): Promise<void> {
    this.#opening = study;
    const position = await this.positionAt(node, study.tree);
    if (this.#opening !== study) return;
    this.thinker.cancel();
    Object.assign(this, { study, node, wanted: node, position, stride });
    this.#forgetEdits();
    const engine = study.contest?.engine;
    if (engine) this.bottom = opposite(engine);
    if (study.lesson) this.bottom = study.tree.turnAt(study.tree.root);
    this.tell("study");
    this.tell("place");
  }

  async goTo(node: MoveNode, stride: Stride = "step"): Promise<void> {
    this.wanted = node;
    this.tell("wanted");
    try {
      const position = await this.positionAt(node);
      if (this.wanted !== node) return;
      Object.assign(this, { node, position, stride: node === this.node ? "step" : stride });
    } catch (error) {
      this.wanted = this.node;
      this.stride = "step";
      this.tell("place");
      throw error;
    }
    this.tell("place");
  }

  /** Plays moves that the engine has given as legal, as a variation where the line goes on. */
  async play(moves: readonly string[], from = this.node): Promise<void> {
    const { tree } = this;
    const known = moves.reduce<MoveNode | undefined>((node, move) => node?.child(move), from);
    const node = known ?? this.edit(() => from.add(moves));
    await this.goTo(node);
    const result = this.#positions.get(node)?.result ?? "*";
    if (!known && result !== "*" && tree.result === "*" && node === tree.root.end) {
      tree.result = result;
      this.tell("edit");
    }
  }

  /** Makes a change that can be undone. Changes in a row to one `subject` are undone together. */
  edit<Value>(change: () => Value, subject?: unknown): Value {
    if (this.isPlaying) this.#forgetEdits();
    else if (!subject || subject !== this.#lastEdit) this.#past.push(this.#snapshot());
    this.#lastEdit = subject;
    this.#future = [];
    const { end } = this.tree.root;
    // The moves of a lesson are no work to be saved.
    const isLesson = this.isPlaying && this.study.lesson !== undefined;
    const value = change();
    // A result that the rules gave goes with the position that had it.
    if (end !== this.tree.root.end && this.#positions.get(end)?.result === this.tree.result) {
      this.tree.result = "*";
    }
    this.study.unsaved ||= !isLesson;
    this.tell("edit");
    return value;
  }

  async undo(): Promise<void> {
    if (this.canUndo) await this.#restore(this.#past, this.#future);
  }

  async redo(): Promise<void> {
    if (this.canRedo) await this.#restore(this.#future, this.#past);
  }

  async #restore(from: Snapshot[], to: Snapshot[]): Promise<void> {
    const snapshot = from.at(-1);
    if (!snapshot) return;
    const tree = new GameTree(snapshot.game);
    const node = tree.find(snapshot.moves) ?? tree.root;
    const position = await this.positionAt(node, tree);
    if (from.at(-1) !== snapshot || ![this.#past, this.#future].includes(to)) return;
    from.pop();
    to.push(this.#snapshot());
    this.#lastEdit = undefined;
    Object.assign(this.study, { tree, unsaved: true });
    Object.assign(this, { node, wanted: node, position, stride: "step" });
    this.tell("edit");
    this.tell("place");
  }

  #snapshot(): Snapshot {
    return { game: this.tree.toGame(), moves: this.wanted.moves };
  }

  #forgetEdits(): void {
    this.#past = [];
    this.#future = [];
    this.#lastEdit = undefined;
  }
}
