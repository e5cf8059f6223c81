// State that is kept by slot. A checkpoint must cost nothing for a static tile, so it is a tree of records that it shares
// with other checkpoints, and only the slots that may have changed are recorded, or put back. A snapshot has the same
// numbers as tables, and a restore puts back every slot.

import type { Table } from "../../model/table.ts";
import { type TableName, TABLES } from "./format.ts";
import type { Grid } from "./grid.ts";
import type { Frame, Item, Read, Saving } from "./item.ts";
import { SlotTree } from "./slot-tree.ts";
import type { SnapshotData } from "./snapshot-data.ts";

/** A record's numbers are in a plain array, which is far cheaper to make than a typed one. */
type Numbers = number[] | Float64Array;

/** Moves one slot's row of a saved table, which starts at `at`, out of the world and into it. */
export interface RowAccess {
  readonly read: (slot: number, rows: Numbers, at: number) => void;
  readonly write: (slot: number, rows: Numbers, at: number) => void;
  /** The world's own rows, if they are laid out as the saved ones. A snapshot's then move all at once. */
  readonly rowsOf?: () => Float64Array;
}

/** `Objects` is what a slot holds that is no number: its handle, label or shape. A vacant slot has none. */
export interface SlotState<Objects> extends Pick<Item, "digest" | "clear"> {
  readonly table: Table;
  /** The slots that may have changed, unless they are the table's `written`. */
  readonly written?: Table["written"];
  readonly tables: Partial<Record<TableName, RowAccess>>;
  objectsOf?(slot: number): Objects | undefined;
  /** Adds the slots that may have changed with no write. */
  gather?(): void;
  /** Whether the coming step has work left for a slot, and so may change it with no write. */
  isDue?(slot: number): boolean;
  /** Adds the objects to a file that has the tables. */
  encode?(file: SnapshotData, saving: Saving): void;
  decode(file: SnapshotData, read: Read): Pick<Version<Objects>, "slotCount" | "objectsAt" | "check">;
  unload?(slot: number, next: Objects | undefined): void;
  /** The first comes before the tables are written, in their order, and the other two after. */
  begin?(slots: Int32Array): void;
  load?(slot: number, objects: Objects | undefined): void;
  finish?(slots: Int32Array): void;
}

type Records<Objects> = SlotTree<{ readonly numbers: number[]; readonly objects: Objects | undefined }>;

/** It has a checkpoint's `records`, or a snapshot's `file`. */
interface Version<Objects> {
  readonly slotCount: number;
  readonly records?: Records<Objects>;
  readonly file?: SnapshotData;
  /** It is called once the items before this one have unloaded. */
  readonly objectsAt?: (slot: number) => Objects | undefined;
  readonly check?: () => void;
}

/** For a table that is saved as the world keeps it. */
export const plainRows = (stride: number, rowsOf: () => Float64Array): RowAccess => ({
  rowsOf,
  read(slot, rows, at) {
    for (let i = 0, own = rowsOf(); i < stride; i++) rows[at + i] = own[slot * stride + i];
  },
  write(slot, rows, at) {
    for (let i = 0, own = rowsOf(); i < stride; i++) own[slot * stride + i] = rows[at + i];
  },
});

export function bySlot<Objects>(state: SlotState<Objects>): Item<SnapshotData, Version<Objects>> {
  const { table, written = table.written } = state;
  let width = 0;
  const tables = (Object.entries(state.tables) as [TableName, RowAccess][]).map(([name, { read, write, rowsOf }]) => {
    const { stride } = TABLES[name];
    return { name, stride, start: (width += stride) - stride, read, write, rowsOf };
  });
  // It has held fractions, so that V8 keeps it and its copies as doubles and never converts them.
  const zeros = Array.from(new Float64Array(width).fill(0.5)).fill(0);
  /** The records that the world last agreed with. It differs from them in the written slots at most. */
  let agreed: Records<Objects> = new SlotTree();
  const agreeWith = (records: Records<Objects>): void => {
    const { slots, count } = written.take();
    for (let i = 0; i < count; i++) if (state.isDue?.(slots[i])) written.add(slots[i]);
    agreed = records;
  };
  // A vacant slot has a record too, since the coming step may have work left over from what it held.
  const recordOf = (slot: number) => {
    if (slot >= table.slotCount) return undefined;
    const numbers = zeros.slice();
    for (const { read, start } of tables) read(slot, numbers, start);
    return { numbers, objects: state.objectsOf?.(slot) };
  };
  /** The slots that are being loaded, and their objects. */
  let loading = new Int32Array(0);
  let objects: (Objects | undefined)[] = [];

  return {
    digest: state.digest,
    clear: state.clear,
    capture(isCheckpoint) {
      if (!isCheckpoint) return { slotCount: table.slotCount };
      state.gather?.();
      agreeWith(agreed.with(written.list(), recordOf));
      return { slotCount: table.slotCount, records: agreed };
    },
    encode({ slotCount }, file, saving) {
      for (const { name, stride, read, rowsOf } of tables) {
        const rows = file[name].count === 0 ? file[name].allocate(slotCount) : file[name].rows;
        if (rowsOf) rows.set(rowsOf().subarray(0, slotCount * stride));
        else for (let slot = 0; slot < slotCount; slot++) read(slot, rows, slot * stride);
      }
      state.encode?.(file, saving);
    },
    decode: (file, read) => ({ ...state.decode(file, read), file }),
    check: ({ check }) => check?.(),
    unload({ slotCount, records, objectsAt }) {
      state.gather?.();
      if (records) agreed.compare(records, written);
      else for (let slot = Math.max(table.slotCount, slotCount) - 1; slot >= 0; slot--) written.add(slot);
      loading = written.list().slots.slice(0, written.count);
      objects = Array<Objects | undefined>(loading.length);
      for (let i = 0; i < loading.length; i++) {
        if (loading[i] < slotCount) objects[i] = records ? records.at(loading[i])?.objects : objectsAt?.(loading[i]);
        state.unload?.(loading[i], objects[i]);
      }
    },
    load({ slotCount, records, file }) {
      state.begin?.(loading);
      for (const { name, stride, start, write, rowsOf } of tables) {
        const rows = file?.[name].rows;
        if (rows) rowsOf?.().set(rows.subarray(0, slotCount * stride));
        for (let i = rows && rowsOf ? slotCount : 0; i < loading.length; i++) {
          if (rows && loading[i] < slotCount) write(loading[i], rows, loading[i] * stride);
          else write(loading[i], records?.at(loading[i])?.numbers ?? zeros, start);
        }
      }
      for (let i = 0; state.load && i < loading.length; i++) state.load(loading[i], objects[i]);
      objects = [];
      state.finish?.(loading);
      if (records) agreeWith(records);
    },
  };
}

/** Which slots a table has, and the order in which its free ones are taken. `countOf` gives a file's count of slots. */
export function slotList<Name extends string, File extends Frame & Record<Name, Grid>>(
  table: Table,
  name: Name,
  countOf: (file: File, read: Read) => number,
): Item<File, Pick<Table, "slotCount" | "freeSlots">> {
  return {
    capture: () => ({ slotCount: table.slotCount, freeSlots: [...table.freeSlots] }),
    encode: ({ freeSlots }, file) => file[name].append(freeSlots),
    decode: (file, read) => ({ slotCount: countOf(file, read), freeSlots: [...new Int32Array(file[name].rows)] }),
    load({ slotCount, freeSlots }) {
      table.reserve((table.slotCount = slotCount));
      table.freeSlots = [...freeSlots];
    },
  };
}
