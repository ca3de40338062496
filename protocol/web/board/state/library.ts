import { notify } from "../components/notices.js";
import { Collection, type Progress } from "./collection.js";
import { keepFile, keptFileNames, keptFileText } from "./kept_file.js";
import type { Session } from "./session.js";
import { storedGames } from "./store.js";
import { newStudy, type Study, studyOf } from "./study.js";

/** A browser's strings end at about twice this. */
const MOST_BYTES = 256 << 20;

/** The files of games that the user has named on the command line, or opened in the page. */
export class Library {
  /** The name of the last file that was read. */
  latest: string | undefined;
  readonly #collections = new Map<string, Collection>();
  readonly #reading = new Map<string, Promise<Collection>>();

  private constructor(
    private readonly session: Session,
    /** Those of the command line, which can be written in place. */
    readonly named: readonly string[],
    private readonly kept: readonly string[],
  ) {}

  static async start(session: Session): Promise<Library> {
    const named = (await session.backend.files?.list()) ?? [];
    return new Library(session, named, await keptFileNames().catch(() => []));
  }

  get names(): string[] {
    return [...new Set([...this.named, ...this.kept, ...this.#collections.keys()])];
  }

  async collection(name: string, onProgress?: Progress): Promise<Collection> {
    const known = this.#collections.get(name) ?? this.#reading.get(name);
    if (known) return known;
    const reading = this.#read(name, onProgress).finally(() => this.#reading.delete(name));
    this.#reading.set(name, reading);
    return reading;
  }

  #add(collection: Collection): void {
    this.#collections.set((this.latest = collection.name), collection);
    this.session.tell("files");
  }

  async #read(name: string, onProgress?: Progress): Promise<Collection> {
    const index = this.named.indexOf(name);
    const text =
      (index < 0 ? undefined : await this.session.backend.files?.read(index)) ??
      (await keptFileText(name));
    const collection = await Collection.list(this.session.backend, name, text, onProgress);
    this.#add(collection);
    return collection;
  }

  async addFile(file: File, onProgress?: Progress): Promise<Collection> {
    if (file.size > MOST_BYTES)
      throw new Error(`${file.name} is larger than ${MOST_BYTES >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const name = this.named.includes(file.name) ? `Copy of ${file.name}` : file.name;
    return this.addText(name, await this.#decoded(bytes), onProgress);
  }

  async addText(name: string, text: string, onProgress?: Progress): Promise<Collection> {
    const collection = await Collection.list(this.session.backend, name, text, onProgress);
    if (collection.records.length === 0) throw new Error(`${name} has no game or position`);
    if (collection.records.length > 1) {
      this.#add(collection);
      keepFile(name, text).catch(() => undefined); // It is then open until the page is left.
    }
    return collection;
  }

  /** Shows the game after so many of its moves. */
  async open(collection: Collection, index: number, ply = 0): Promise<void> {
    const { name: file, records } = collection;
    const record = records[index];
    if (record?.error) throw new Error(`Game ${index + 1}, line ${record.line}: ${record.error}`);
    const text = collection.textOf(index);
    const edited =
      this.names.includes(file) &&
      storedGames().find(
        ({ source, unsaved }) =>
          unsaved && source?.file === file && source.index === index && source.text === text,
      );
    if (edited) {
      await this.session.open(studyOf(edited));
      return notify("This game has your unsaved changes.");
    }
    const { games, errors, warnings } = await this.session.backend.readPdn(text);
    if (!games[0]) throw new Error(`Game ${index + 1}: ${errors[0]?.message ?? "it is empty"}`);
    const study = newStudy(games[0], { source: { file, index, text } });
    await this.session.open(study, study.tree.root.end.path[ply - 1]);
    if (warnings.length > 0) notify(warnings.map(({ message }) => message).join("; "), "problem");
  }

  /** Writes the game over the record that it came from, or with `add` after the file's last. */
  async saveInPlace(name: string, how: "replace" | "add"): Promise<void> {
    const { backend, study } = this.session;
    const index = how === "add" ? undefined : this.#indexOf(study, await this.collection(name));
    if (how === "replace" && index === undefined) {
      throw new Error(`${name} has changed since this game was opened. Add the game to it instead`);
    }
    // Whether this works or not, the file is no longer as it was read.
    this.#collections.delete(name);
    await backend.files?.save(
      this.named.indexOf(name),
      index === undefined ? null : index + 1,
      study.tree.toGame(),
    );
    this.#saved(study, await this.collection(name), index);
  }

  /** The text of a file that was opened in the page, with the game as it is now. */
  async savedInCopy(name: string): Promise<string> {
    const { backend, study } = this.session;
    const collection = await this.collection(name);
    const index = this.#indexOf(study, collection);
    const text = collection.textWith(await backend.writePdn(study.tree.toGame()), index);
    this.#saved(study, await this.addText(name, text), index);
    return text;
  }

  #indexOf({ source }: Study, collection: Collection): number | undefined {
    return source && collection.textOf(source.index).trim() === source.text.trim()
      ? source.index
      : undefined;
  }

  #saved(study: Study, collection: Collection, index = collection.records.length - 1): void {
    study.source = { file: collection.name, index, text: collection.textOf(index) };
    study.unsaved = false;
    this.session.tell("edit");
  }

  /** The program can tell any encoding. A browser knows Unicode, and otherwise takes the usual one. */
  async #decoded(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
    const mark = bytes.subarray(0, 2).join();
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      return this.session.backend.decode?.(bytes) ?? new TextDecoder("windows-1252").decode(bytes);
    }
  }
}
