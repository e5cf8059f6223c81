import type { BitSet } from "../../model/bit-set.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  KEY_BITS,
  MORTON_AXIS_BITS,
  RANK_SLOT_BITS,
  SIZE_CLASS_SPAN,
  SPACED_RANK_DROP,
} from "../../model/constants.ts";
import { bucketOf } from "../../model/spaces.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Table } from "../../model/table.ts";
import { BoxField } from "./bounds.ts";

const CELL_MASK = (1 << MORTON_AXIS_BITS) - 1;

/** Moves each bit i of the low 16 to bit 2i. */
function spreadBits(cell: number): number {
  let bits = cell & 0xffff;
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/**
 * Gives each listed collider the key that places it in the tree: its space's bucket, its size class, then the Morton code of
 * its box's corner. Size classes keep the ground's box out of the subtrees of the grains on it. The
 * grid is fixed, so a far-flung body cannot coarsen the codes of the rest.
 */
export function writeSortKeys(
  colliders: Table,
  { slots, count }: BitSet,
  boxes: Float64Array,
  plan: StepPlan,
  keys: Uint32Array,
): void {
  for (let i = 0; i < count; i++) {
    const slot = slots[i];
    const collider = slot * ColliderField.Stride;
    if (colliders.rows[collider + ColliderField.VertexCount] === 0) {
      keys[2 * i] = 0xffffffff;
      keys[2 * i + 1] = (1 << (KEY_BITS - 32)) - 1;
      continue;
    }
    const bucket = bucketOf(colliders.rows[collider + ColliderField.Space]);
    const sizeCode = (colliders.rows[collider + ColliderField.Rank] >>> RANK_SLOT_BITS) + (bucket && SPACED_RANK_DROP);
    const excess = sizeCode - plan.typicalSizeCode;
    const sizeClass = Math.min(3, (Math.max(0, excess) / SIZE_CLASS_SPAN) | 0);
    const column = Math.floor(boxes[slot * BoxField.Stride + BoxField.MinX] * plan.cellsPerUnit) & CELL_MASK;
    const row = Math.floor(boxes[slot * BoxField.Stride + BoxField.MinY] * plan.cellsPerUnit) & CELL_MASK;
    keys[2 * i] = (spreadBits(row) << 1) | spreadBits(column);
    keys[2 * i + 1] = (sizeClass << (KEY_BITS - 34)) | (spreadBits(row >> 16) << 1) | spreadBits(column >> 16);
    if (plan.hasSpaces) keys[2 * i + 1] |= bucket << (KEY_BITS - 32);
  }
}
