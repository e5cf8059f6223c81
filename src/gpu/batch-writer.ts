import { BodyField } from "../../model/body-columns.ts";
import { EDIT_IMPULSE, EDIT_POSITION, EDIT_ROTATION, EDIT_SPIN } from "../../model/constants.ts";
import { applyOperands } from "../../model/edit-bodies.ts";
import type { Model } from "../../model/model.ts";
import { isRun } from "../../model/slot-set.ts";
import editBatch from "../../shaders/model/edit-batch.wgsl";
import structs from "../../shaders/model/edit-batch.wgsl?structs";
import { takesPart } from "../stores/batch-edit.ts";
import type { BatchEdit } from "../stores/edit-listener.ts";
import type { Channel } from "./channel.ts";
import type { DeviceTable } from "./device-table.ts";
import { Extension } from "./extension.ts";
import { layoutOf, Words } from "./layout.ts";

const MEMBERS = ["count", "parts", "tick", "firstId", "firstSlot", "hasWideCells", "itemWords"] as const;
const BATCH = layoutOf(structs, "BatchEdit", [...MEMBERS, "cell", "items"]);
/** A batch goes up in lists of at most this many bodies, which bounds their buffer. */
const MAX_EDITS = 1 << 16;

/** The least cell of some positions, and whether the rest are too far from that for 16 bits. */
function cellsOf(positions: ArrayLike<number>, first: number, end: number): { cell: number[]; areWide: boolean } {
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start]);
  for (let i = 2 * first; i < 2 * end; i++) {
    low[i & 1] = Math.min(low[i & 1], positions[i]);
    high[i & 1] = Math.max(high[i & 1], positions[i]);
  }
  return { cell: low.map(Math.round), areWide: Math.max(high[0] - low[0], high[1] - low[1]) >= 0xffff };
}

/** WGSL's `BatchEdit`, for the bodies from `first` up to `end`. */
function pack({ bodies: { rows }, tick }: Model, edit: BatchEdit, first: number, end: number): Words {
  const { parts, slots, vectors, angulars } = edit;
  const listsSlots = !isRun(slots.subarray(first, end));
  const cells = parts & EDIT_POSITION ? cellsOf(vectors!, first, end) : undefined;
  const itemWords =
    Number(listsSlots) +
    (cells ? 1 + Number(cells.areWide) : 0) +
    (vectors ? 2 : 0) +
    (parts & EDIT_ROTATION ? 2 : 0) +
    (parts & EDIT_SPIN ? 1 : 0);
  const words = Words.allocate(BATCH.items + (end - first) * itemWords);
  const { u32, f32 } = words;
  const header = {
    count: end - first,
    parts,
    tick,
    firstId: edit.firstId + first,
    firstSlot: listsSlots ? -1 : slots[first],
    hasWideCells: Number(cells?.areWide),
    itemWords,
  };
  for (const name of MEMBERS) u32[BATCH[name]] = header[name];
  u32.set(cells?.cell ?? [], BATCH.cell);
  for (let i = first, at = BATCH.items; i < end; i++) {
    if (listsSlots) u32[at++] = slots[i];
    for (let axis = 0; cells && axis < 2; axis++) {
      const cell = Math.round(vectors![2 * i + axis]) - cells.cell[axis];
      if (axis === 0 || cells.areWide) u32[at++] = cell;
      else u32[at - 1] |= cell << 16;
    }
    for (let axis = 0; vectors && axis < 2; axis++)
      f32[at++] = vectors[2 * i + axis] - (cells ? Math.round(vectors[2 * i + axis]) : 0);
    for (let axis = 0; parts & EDIT_ROTATION && axis < 2; axis++)
      f32[at++] = rows[slots[i] * BodyField.Stride + BodyField.Cos + axis];
    if (parts & EDIT_SPIN) f32[at++] = angulars![i];
  }
  return words;
}

/** Sends a batch's writes as packed columns, with none of what they leave unchanged. */
export class BatchWriter {
  private readonly extension;

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
    private readonly bodies: DeviceTable,
  ) {
    this.extension = new Extension(channel, { batchEdit: { per: "words" } }, { editBatch });
  }

  write(edit: BatchEdit): void {
    const { model, bodies } = this;
    const { buffers, kernels } = this.extension;
    const { length } = edit.slots;
    // Edits of single bodies that came before go first.
    bodies.flush();
    for (let first = 0; first < length; first += MAX_EDITS) {
      const end = Math.min(first + MAX_EDITS, length);
      const { u32 } = pack(model, edit, first, end);
      this.channel.send({
        submit(run) {
          buffers.upload("batchEdit", u32, u32.length);
          run.stage("edits");
          run.each(kernels.editBatch, end - first);
        },
      });
    }
    const keepsImpulses = edit.parts & EDIT_IMPULSE && bodies.isBeingRead;
    for (let i = 0; i < length; i++) {
      if (!takesPart(model, edit, i)) continue;
      bodies.noteWrite(edit.slots[i], edit.parts);
      if (keepsImpulses) this.keepImpulse(edit.slots[i], edit.vectors![2 * i], edit.vectors![2 * i + 1]);
    }
  }

  private keepImpulse(slot: number, x: number, y: number): void {
    const { model } = this;
    this.bodies.noteRelativeEdit(slot, () => {
      const [centerX, centerY] = model.bodies.rows.subarray(slot * BodyField.Stride + BodyField.CenterX);
      applyOperands(model, slot, EDIT_IMPULSE, { vector: { x, y }, point: { x: centerX, y: centerY }, angular: 0 });
    });
  }
}
