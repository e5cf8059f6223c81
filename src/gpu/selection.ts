import type { BufferSet, Source } from "./buffer-set.ts";

/** Slots that are no further apart than this are fetched in one copy, with those between them. */
const MAX_GAP = 8;

/** Some slots of a table, in any order, and the runs of rows that a read of them fetches. */
export class Selection {
  /** For each of the slots: where it lies among the fetched rows. */
  readonly places: Uint32Array;
  private readonly runs: { readonly first: number; count: number }[] = [];

  constructor(readonly slots: ArrayLike<number>) {
    const { runs } = this;
    const order = Uint32Array.from(slots, (_, i) => i).sort((a, b) => slots[a] - slots[b]);
    this.places = new Uint32Array(slots.length);
    let before = 0;
    for (const i of order) {
      let run = runs.at(-1);
      if (!run || slots[i] - (run.first + run.count) > MAX_GAP) {
        before += run?.count ?? 0;
        runs.push((run = { first: slots[i], count: 0 }));
      }
      run.count = slots[i] - run.first + 1;
      this.places[i] = before + run.count - 1;
    }
  }

  /** A slot takes `width` elements of the buffer. */
  sourcesIn(buffers: BufferSet<string, string>, name: string, width = 1): Source[] {
    return this.runs.map(({ first, count }) => buffers.source(name, width * count, width * first));
  }
}
