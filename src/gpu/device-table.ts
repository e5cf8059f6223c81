import type { Column, Columns } from "../../model/columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { SlotSet } from "../../model/slot-set.ts";
import type { Table } from "../../model/table.ts";
import type { Structs } from "../../shaders/shader.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { BufferSet, Source } from "./buffer-set.ts";
import type { BoundKernel } from "./dispatcher.ts";
import type { Work } from "./journal.ts";
import type { KernelName } from "./kernels.ts";
import { layoutOf, rowCopier, WORD_BYTES, type Words } from "./layout.ts";
import { ListWriter } from "./list-writer.ts";
import type { Selection } from "./selection.ts";

/** Past this many, the oldest relative edits are forgotten. That only makes an estimate worse. */
const MAX_LATE_EDITS = 1 << 20;
/** The kinds of column in a read-back. Any other kind is a count of floats, from 1 to 3. */
const [POINT, INTEGER, BASED_POINT] = [0, -1, -2];

/** A column that the device changes, and where it lies there. */
export interface MirroredColumn {
  readonly column: Column;
  readonly buffer: string;
  /** In words. */
  readonly offset: number;
  /** The bits of the edits that set it. */
  readonly edits: number;
  /** A point of the world follows the origin. With a `cell`, the device keeps its whole part at that offset; with a `base`, its nearest f32. */
  readonly point?: { readonly cell: number } | { readonly base: number };
  /** For an integer that the host keeps elsewhere than in the table. */
  readonly store?: (slot: number, value: number) => void;
  /** Whether a read-back needs it. A capture takes it in any case. */
  readonly isWanted?: () => boolean;
}

export interface DeviceTableOptions {
  readonly host: Pick<Table, "rowsFor" | "slotCount" | "stride">;
  /** A column is copied to the member of its name in WGSL's struct `edit`. The kernel reads edits from `buffer`. */
  readonly columns: Columns;
  readonly structs: Structs;
  readonly edit: string;
  readonly buffer: string;
  readonly kernel: KernelName | BoundKernel;
  /** Writes the members that are no plain copies. `at` is where the edit starts. */
  readonly finishEdit?: (words: Words, at: number, slot: number, parts: number) => void;
  readonly mirrored?: readonly MirroredColumn[];
  /** It keeps a read-back of all rows, but for those `taken`, and hands each to the host's table when that is used. */
  readonly arrival?: { receive(words: Words, starts: readonly number[], count: number, taken: number[]): void };
  /** Called when a read-back of all rows has changed the host's rows. */
  readonly onRead?: () => void;
}

/** Orders the host's writes and the read-backs of a world. */
export class ReadClock {
  /** Goes up as each read-back begins, which takes that for its number. */
  now = 0;
  /** The numbers of the latest read-back to begin, and to be applied. */
  begun = 0;
  applied = 0;
  /** The numbers of the read-backs of some slots that are on their way, oldest first. */
  readonly partial = new Set<number>();

  /** No read-back that is on its way has a lower number. */
  get oldest(): number {
    return Math.min(
      this.begun === this.applied ? Infinity : this.applied,
      this.partial.values().next().value ?? Infinity,
    );
  }
}

/** What a table fetches in a read-back. */
export interface TableRead {
  readonly sources: readonly Source[];
  /** `starts` are where its sources lie in `words`, end to end. The origin has moved by `shift` since it began. */
  apply(words: Words, starts: readonly number[], shift: Vec2): void;
}

/** Work that uploads edits and has a kernel apply them. */
export function editWork(
  buffers: BufferSet<string, string>,
  { kernel, buffer }: Pick<DeviceTableOptions, "kernel" | "buffer">,
  data: Uint32Array<ArrayBuffer>,
  threads: number,
): Work {
  return {
    submit(run) {
      buffers.upload(buffer, data, threads);
      run.stage("edits");
      run.each(kernel, threads);
    },
  };
}

/**
 * A table of the host's, and its twin on the device. Writes go up as compact lists, so uploads follow what changed.
 * A read-back never undoes a later write: a value that was set since it began stays, and an impulse or a turn since
 * then is done again on top, so what is pushed in every frame still shows its true motion.
 */
export class DeviceTable {
  readonly edits: ListWriter;
  private readonly copyRow: ReturnType<typeof rowCopier>;
  private readonly slotMember: number;
  private readonly mirrored: readonly MirroredColumn[];
  private readonly changed = new SlotSet();
  private changedParts = new Uint32Array(0);
  /** For each mirrored column of each row, the clock when the host last set it. */
  private writtenAt = new Uint32Array(0);
  private lastWrittenAt = 0;
  private lateEdits: { readonly at: number; readonly slot: number; readonly redo: () => void }[] = [];

  constructor(
    private readonly options: DeviceTableOptions,
    private readonly buffers: BufferSet<string, string>,
    private readonly clock: ReadClock,
    send: (work: Work) => void,
  ) {
    const { structs, edit, columns, mirrored = [] } = options;
    const { slot, words } = layoutOf(structs, edit, ["slot"]);
    this.edits = new ListWriter(layoutOf(structs, `${edit}s`, ["count", "items"]), words, (data, count) =>
      send(editWork(buffers, options, data, count)),
    );
    this.copyRow = rowCopier(structs, edit, columns);
    this.slotMember = slot;
    this.mirrored = mirrored;
  }

  get isBeingRead(): boolean {
    return this.clock.begun !== this.clock.applied || this.clock.partial.size > 0;
  }

  /** Adds an edit with the row as it is now, and returns where that starts in `edits.words`. */
  append(slot: number, parts: number): number {
    const { host, finishEdit } = this.options;
    const at = this.edits.append();
    this.edits.words.u32[at + this.slotMember] = slot;
    this.copyRow(host.rowsFor(slot), slot * host.stride, this.edits.words, at);
    finishEdit?.(this.edits.words, at, slot, parts);
    return at;
  }

  /** Schedules one upload of the row, as it is at the next flush. */
  markChanged(slot: number, parts = 0): void {
    this.changedParts = withRoom(this.changedParts, slot + 1);
    this.changed.add(slot);
    this.changedParts[slot] |= parts;
    this.noteWrite(slot, parts);
  }

  flush(): void {
    for (const slot of this.changed.take()) {
      this.append(slot, this.changedParts[slot]);
      this.changedParts[slot] = 0;
    }
    this.edits.flush();
  }

  noteWrite(slot: number, parts: number): void {
    const { mirrored, clock } = this;
    this.writtenAt = withRoom(this.writtenAt, (slot + 1) * mirrored.length);
    for (let i = 0; i < mirrored.length; i++)
      if (parts & mirrored[i].edits) this.writtenAt[slot * mirrored.length + i] = this.lastWrittenAt = clock.now;
  }

  /** For an edit that acts on what is there. `redo` does it again to the host's row. */
  noteRelativeEdit(slot: number, redo: () => void): void {
    if (!this.isBeingRead) return;
    if (this.lateEdits.push({ at: this.clock.now, slot, redo }) > MAX_LATE_EDITS)
      this.lateEdits.splice(0, MAX_LATE_EDITS / 2);
  }

  /** For a table that has been restored. */
  forgetEdits(): void {
    this.lateEdits = [];
  }

  /** For the read-back of this number: of all rows, or of some. */
  beginRead(number: number, selection?: Selection): TableRead {
    const { buffers, options } = this;
    const wanted = this.mirrored.filter(({ isWanted }) => isWanted?.() ?? true);
    const names = buffersOf(wanted);
    const count = wanted.length === 0 ? 0 : (selection?.slots.length ?? this.countOnDevice(options.host.slotCount));
    const sources = names.flatMap((name) => selection?.sourcesIn(buffers, name) ?? buffers.source(name, count));
    return {
      sources,
      apply: (words, starts, shift) => {
        const startOf = (buffer: string): number => starts[(names.indexOf(buffer) * sources.length) / names.length];
        const routes = wanted.map((column) => this.routeOf(column, startOf(column.buffer)));
        const target = { rowsFor: (slot: number) => options.host.rowsFor(slot), count, number, shift, selection };
        if (options.arrival && !selection && shift.x === 0 && shift.y === 0) {
          const slots = this.writtenSince(number, count);
          this.copyRows(routes, words, { ...target, count: slots.length, selection: { slots, places: slots } });
          options.arrival.receive(words, starts, count, slots);
        } else {
          this.copyRows(routes, words, target);
        }
        const subset = selection && new Set(Array.from(selection.slots));
        for (const { at, slot, redo } of this.lateEdits)
          if (at >= number && (subset?.has(slot) ?? true)) this.redo(slot, redo, number);
        const oldest = subset ? this.clock.oldest : number;
        this.lateEdits = this.lateEdits.filter(({ at }) => at >= oldest);
        if (subset) for (const slot of subset) this.shield(slot, number);
        else options.onRead?.();
      },
    };
  }

  /** For a snapshot: the first `count` rows, and how to write what the device changes to a copy of the table. */
  beginCapture(count: number): { sources: () => Source[]; apply: (copies: Words[], rows: Float64Array) => void } {
    const names = buffersOf(this.mirrored);
    return {
      sources: () => names.map((name) => this.buffers.source(name, count)),
      apply: (copies, rows) => {
        const target = { rowsFor: () => rows, count: this.countOnDevice(count), number: Infinity, shift: ZERO };
        for (const column of this.mirrored)
          if (!column.store) this.copyRows([this.routeOf(column, 0)], copies[names.indexOf(column.buffer)], target);
      },
    };
  }

  /** For want of memory, the device may hold fewer rows than the host. */
  private countOnDevice(count: number): number {
    return Math.min(count, ...this.mirrored.map(({ buffer }) => this.buffers.capacityOf(buffer)));
  }

  /** Of the first `count` slots, those with a column that was set since a read-back began. */
  private writtenSince(number: number, count: number): number[] {
    const { writtenAt } = this;
    const { length } = this.mirrored;
    const slots: number[] = [];
    for (let at = 0; this.lastWrittenAt >= number && at < count * length; at++)
      if (writtenAt[at] >= number && slots.at(-1) !== Math.floor(at / length)) slots.push(Math.floor(at / length));
    return slots;
  }

  private routeOf(mirrored: MirroredColumn, start: number) {
    const { column, buffer, offset, point, store } = mirrored;
    const { field, width = 1, range } = column;
    const step = this.buffers.strideOf(buffer) / WORD_BYTES;
    const cell = point ? ("cell" in point ? point.cell : point.base) - offset : 0;
    const kind = range.isWhole ? INTEGER : point ? ("cell" in point ? POINT : BASED_POINT) : width;
    const stamp = this.mirrored.indexOf(mirrored);
    return { field, kind, store, stamp, start: (start + offset) | 0, step: step | 0, cell: cell | 0 };
  }

  private copyRows(routes: ReturnType<DeviceTable["routeOf"]>[], { f32, i32 }: Words, target: Target): void {
    const { rowsFor, count, number, selection, shift } = target;
    const { writtenAt, mirrored } = this;
    const { stride } = this.options.host;
    const isUnwritten = this.lastWrittenAt < number;
    for (let i = 0; i < count; i++) {
      const slot = selection ? selection.slots[i] : i;
      const place = selection ? selection.places[i] : i;
      const rows = rowsFor(slot);
      for (let k = 0; k < routes.length; k++) {
        const route = routes[k];
        if (!isUnwritten && writtenAt[slot * mirrored.length + route.stamp] >= number) continue;
        const { kind } = route;
        const at = route.start + place * route.step;
        const to = slot * stride + route.field;
        if (kind > 0) {
          takeInValue(rows, to, f32[at]);
          if (kind > 1) takeInValue(rows, to + 1, f32[at + 1]);
          if (kind > 2) takeInValue(rows, to + 2, f32[at + 2]);
        } else if (kind !== INTEGER) {
          const base = at + route.cell;
          takeInCoordinate(rows, to, (kind === POINT ? i32[base] : f32[base]) - shift.x, f32[at]);
          takeInCoordinate(rows, to + 1, (kind === POINT ? i32[base + 1] : f32[base + 1]) - shift.y, f32[at + 1]);
        } else if (route.store) route.store(slot, i32[at]);
        else rows[to] = i32[at];
      }
    }
  }

  /** Does a relative edit again, to those columns of its row that the read-back replaced. */
  private redo(slot: number, redo: () => void, number: number): void {
    const { stride } = this.options.host;
    const rows = this.options.host.rowsFor(slot);
    const before = rows.slice(slot * stride, (slot + 1) * stride);
    redo();
    this.mirrored.forEach(({ column: { field, width = 1 }, store }, i) => {
      if (!store && this.writtenAt[slot * this.mirrored.length + i] >= number)
        rows.set(before.subarray(field, field + width), slot * stride + field);
    });
  }

  /** Keeps read-backs that began before this one from taking a row back to their time. */
  private shield(slot: number, number: number): void {
    const { length } = this.mirrored;
    for (let at = slot * length; at < (slot + 1) * length; at++)
      this.writtenAt[at] = Math.max(this.writtenAt[at], number - 1);
    this.lastWrittenAt = Math.max(this.lastWrittenAt, number - 1);
  }
}

/** Where `count` rows of read-back `number` go. */
interface Target {
  readonly rowsFor: (slot: number) => Float64Array;
  readonly count: number;
  readonly number: number;
  readonly shift: Vec2;
  readonly selection?: { readonly slots: ArrayLike<number>; readonly places: ArrayLike<number> };
}

/** A value that only went through f32 and back keeps the digits that it was written with. */
export function takeInValue(rows: Float64Array, at: number, value: number): void {
  if (Math.fround(rows[at]) !== value) rows[at] = value;
}

export function takeInCoordinate(rows: Float64Array, at: number, base: number, offset: number): void {
  if (Math.fround(rows[at] - base) !== offset) rows[at] = base === 0 ? offset : base + offset;
}

const buffersOf = (columns: readonly MirroredColumn[]): string[] => [...new Set(columns.map(({ buffer }) => buffer))];
