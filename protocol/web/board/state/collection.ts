import type { Backend } from "../backend.js";
import type { Exploration, ExploreRequest, ListedGame } from "../model/types.js";
import { newId } from "./study.js";

/** A file is listed in slices, so that no request is large and the page can show progress. */
const SLICE_BYTES = 1 << 20;
const [LF, CR] = [10, 13];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export type Progress = (share: number) => void;

/** The text of a file, and where each of its records starts. A game is read only when picked. */
export class Collection {
  private constructor(
    readonly name: string,
    private readonly bytes: Uint8Array,
    readonly records: readonly ListedGame[],
    /** Its name in the engine, which keeps the moves. */
    private shelved: string,
  ) {}

  static async list(
    backend: Backend,
    name: string,
    text: string,
    onProgress?: Progress,
  ): Promise<Collection> {
    const bytes = new TextEncoder().encode(text);
    const records: ListedGame[] = [];
    const collection = newId();
    let [start, linesBefore, size] = [0, 0, SLICE_BYTES];
    while (start < bytes.length) {
      const slice = bytes.subarray(start, lineEnd(bytes, start + size));
      const shelving = { collection, first: records.length };
      const listed = await backend.listGames(decoder.decode(slice), shelving);
      // The last record may have been cut, so the next slice starts with it.
      const isLast = start + slice.length === bytes.length;
      const used = isLast ? slice.length : (listed.pop()?.offset ?? 0);
      for (const record of listed) {
        records.push({ ...record, offset: start + record.offset, line: linesBefore + record.line });
      }
      linesBefore += countLines(slice.subarray(0, used));
      size = used === 0 ? 2 * size : SLICE_BYTES;
      start += used;
      onProgress?.(start / bytes.length);
    }
    return new Collection(name, bytes, records, collection);
  }

  /** The engine drops a collection that has long been unused, and then gets it again. */
  async explore(
    backend: Backend,
    request: Omit<ExploreRequest, "collection">,
  ): Promise<Exploration | undefined> {
    const ask = () => backend.exploreGames({ ...request, collection: this.shelved });
    const found = await ask();
    if (found) return found;
    this.shelved = (await Collection.list(backend, this.name, decoder.decode(this.bytes))).shelved;
    return (await ask()) ?? undefined;
  }

  textOf(index: number): string {
    return this.#between(index, index + 1);
  }

  /** The whole text, with `pdn` in place of one record, or after them all. */
  textWith(pdn: string, index = this.records.length): string {
    const before = this.#between(0, index);
    const gap = before && !/\n\r?\n$/.test(before) ? "\n\n" : "";
    return before + gap + pdn + this.#between(index + 1, this.records.length);
  }

  #between(first: number, end: number): string {
    const offset = (index: number) =>
      index === 0 ? 0 : (this.records[index]?.offset ?? this.bytes.length);
    return decoder.decode(this.bytes.subarray(offset(first), offset(end)));
  }
}

function lineEnd(bytes: Uint8Array, from: number): number {
  let end = Math.min(from, bytes.length);
  while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++;
  return end;
}

function countLines(bytes: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] === LF || (bytes[index] === CR && bytes[index + 1] !== LF)) count++;
  }
  return count;
}
