import { type Layout, Words } from "./layout.ts";

export type ListLayout = Layout<"count" | "items">;

/** Edits go up in lists of at most this many, which bounds their buffers and any one thread's work. */
const MAX_EDITS = 2048;

/** Fills one kind of list, and hands it on whenever it is full or flushed. */
export class ListWriter {
  words = Words.allocate(0);
  count = 0;

  constructor(
    private readonly list: ListLayout,
    private readonly itemWords: number,
    private readonly send: (data: Uint32Array<ArrayBuffer>, count: number) => void,
  ) {}

  offsetOf(item: number): number {
    return this.list.items + item * this.itemWords;
  }

  /** Returns the offset of a new item. `words` may be replaced. */
  append(): number {
    if (this.count === MAX_EDITS) this.flush();
    const end = this.offsetOf(++this.count);
    if (end > this.words.u32.length) {
      const grown = Words.allocate(2 * end);
      grown.u32.set(this.words.u32);
      this.words = grown;
    }
    return end - this.itemWords;
  }

  flush(): void {
    const { count } = this;
    if (count === 0) return;
    this.words.u32[this.list.count] = count;
    this.count = 0;
    this.send(this.words.u32.slice(0, this.offsetOf(count)), count);
  }
}
