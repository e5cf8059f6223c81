import { Activity } from "./activity.ts";
import type { AttributeColumn } from "./attribute.ts";
import { BitSet } from "./bit-set.ts";
import { BodyField } from "./body-columns.ts";
import { ColliderField } from "./collider-columns.ts";
import {
  BULLET,
  HAS_SIBLINGS,
  MARGIN_PER_SIZE,
  MAX_MARGIN,
  MAX_PAIRS,
  MAX_PAIRS_PER_COLLIDER,
  ONE_WAY,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  ON_STATIC_BODY,
  RANK_SLOT_BITS,
  REPORTS,
  SENSOR,
  SHRINK_SHIFT,
  SPACED_RANK_DROP,
  STEPS_PER_WHOLE_CHECK,
  UNIT_SIZE_CODE,
} from "./constants.ts";
import { JointField } from "./joint-columns.ts";
import { JointGraph } from "./joint-graph.ts";
import type { Vec2 } from "./math/vec2.ts";
import { halved } from "./shrink.ts";
import { SlotLists } from "./slot-lists.ts";
import { Table } from "./table.ts";
import { VertexPool } from "./vertex-pool.ts";

/** About UNIT_SIZE_CODE + 4 log₂(size), from above SPACED_RANK_DROP to 255, by exact arithmetic. */
function sizeCode(size: number): number {
  let code = UNIT_SIZE_CODE;
  let mantissa = size;
  for (; mantissa >= 2 && code < 252; mantissa /= 2) code += 4;
  for (; mantissa < 1 && code > SPACED_RANK_DROP + 4; mantissa *= 2) code -= 4;
  return code + Math.max(0, Math.min(3, Math.floor(4 * (mantissa - 1))));
}

/** 1 if a flag has been set, -1 if it has been cleared, else 0. */
const gainOf = (flag: number, former: number, flags: number): number => ((flags & flag) - (former & flag)) / flag;
const isCompounded = (flags: number): boolean => (flags & HAS_SIBLINGS) !== 0 && (flags & ON_DYNAMIC_BODY) !== 0;

/**
 * What a world consists of. The CPU engine steps these tables in place. For the GPU engine they are
 * the source of uploads, and hold the state last read back.
 */
export class Model {
  readonly bodies = new Table(BodyField.Stride);
  readonly colliders = new Table(ColliderField.Stride);
  readonly colliderLists = new SlotLists();
  /** The colliders that were renewed or edited since the last step. */
  readonly edited = new BitSet();
  /** Those of dynamic bodies that have, or have had, others. */
  readonly compounded = new BitSet();
  readonly vertices = new VertexPool();
  readonly joints = new Table(JointField.Stride);
  readonly jointGraph = new JointGraph(this);
  readonly activity = new Activity();
  readonly attributes: AttributeColumn[] = [];
  stepCount = 0;
  /** Goes up whenever a pose or velocity in `bodies` may have changed. */
  revision = 0;
  /** Like `revision`, but only for a change to all bodies at once: a step, a read-back, a shift of the origin. */
  bulkRevision = 0;
  /** The poses in `bodies` take account of all edits and steps before this tick. */
  stateTick = 0;
  /** The number of the coming step, from 1. Unlike `stepCount`, it passes over steps of no length. */
  tick = 1;
  /** Colliders added or renewed since the last step. */
  renewedCount = 0;
  /** Colliders added, or moved to another space, since the last step. */
  addedCount = 0;
  /** Whether a body was edited since the last step. */
  hasEdits = false;
  /** Whether the origin was shifted since the last step, which leaves every box in the wrong place. */
  isShifted = false;
  /** Whether the coming step wakes every body. */
  wakesAll = false;
  /** Live colliders with a restitution above zero. */
  bouncyCount = 0;
  /** Live colliders with each of these flags. */
  staticCount = 0;
  sensorCount = 0;
  bulletCount = 0;
  kinematicCount = 0;
  oneWayCount = 0;
  reportingCount = 0;
  /** Live colliders in a space other than 0. */
  spacedCount = 0;
  /** Live joints that can break. */
  breakableCount = 0;
  /** All shifts of the origin so far, added up. */
  origin: Vec2 = { x: 0, y: 0 };
  private sizeCodeSum = 0;

  /** `unit` is the length of a metre. */
  constructor(readonly unit: number) {}

  /** The mean size code of the live colliders. */
  get typicalSizeCode(): number {
    const count = this.colliders.liveCount;
    return count === 0 ? UNIT_SIZE_CODE : Math.round(this.sizeCodeSum / count);
  }

  /** Returns the slot of a new collider. `size` is half the diagonal of its box in the body's frame, m. */
  addCollider(body: number, size: number, slot = this.colliders.allocate()): number {
    const row = slot * ColliderField.Stride;
    const code = sizeCode(size);
    this.colliders.rows[row + ColliderField.Body] = body;
    this.colliderLists.add(slot, body);
    this.colliders.rows[row + ColliderField.Rank] = ((code << RANK_SLOT_BITS) | slot) >>> 0;
    this.colliders.rows[row + ColliderField.Margin] = Math.min(MARGIN_PER_SIZE * size, MAX_MARGIN * this.unit);
    this.colliders.rows[row + ColliderField.Size] = size;
    this.sizeCodeSum += code;
    this.addedCount++;
    this.renewCollider(slot);
    return slot;
  }

  removeCollider(slot: number): void {
    this.setSpace(slot, 0);
    this.sizeCodeSum -= this.colliders.rows[slot * ColliderField.Stride + ColliderField.Rank] >>> RANK_SLOT_BITS;
    this.setRestitution(slot, 0);
    this.setFlags(slot, 0);
    this.colliderLists.remove(slot, this.colliders.rows[slot * ColliderField.Stride + ColliderField.Body] | 0);
    this.colliders.release(slot);
    this.renewCollider(slot);
  }

  /** Makes the coming step drop the collider's pairs, with their impulses and colours, and search again. */
  renewCollider(slot: number): void {
    this.colliders.rows[slot * ColliderField.Stride + ColliderField.RenewedAt] = this.tick;
    this.renewedCount++;
    this.editCollider(slot);
  }

  /** Makes the coming step thaw what rests near the collider. */
  editCollider(slot: number): void {
    this.colliders.rows[slot * ColliderField.Stride + ColliderField.EditedAt] = this.tick;
    this.edited.add(slot);
    this.hasEdits = true;
  }

  /** The caller renews the collider. */
  setSpace(slot: number, space: number): void {
    const { rows } = this.colliders;
    const row = slot * ColliderField.Stride;
    const gain = Number(space !== 0) - Number(rows[row + ColliderField.Space] !== 0);
    this.spacedCount += gain;
    rows[row + ColliderField.Rank] -= gain * (SPACED_RANK_DROP << RANK_SLOT_BITS);
    rows[row + ColliderField.Space] = space;
  }

  setRestitution(slot: number, restitution: number): void {
    const at = slot * ColliderField.Stride + ColliderField.Restitution;
    this.bouncyCount += Number(restitution > 0) - Number(this.colliders.rows[at] > 0);
    this.colliders.rows[at] = restitution;
  }

  setFlags(slot: number, flags: number): void {
    const at = slot * ColliderField.Stride + ColliderField.Flags;
    const former = this.colliders.rows[at];
    this.staticCount += gainOf(ON_STATIC_BODY, former, flags);
    this.sensorCount += gainOf(SENSOR, former, flags);
    this.bulletCount += gainOf(BULLET, former, flags);
    this.kinematicCount += gainOf(ON_KINEMATIC_BODY, former, flags);
    this.oneWayCount += gainOf(ONE_WAY, former, flags);
    this.reportingCount += gainOf(REPORTS, former, flags);
    if (isCompounded(flags)) this.compounded.add(slot);
    else if (isCompounded(former)) this.compounded.delete(slot);
    this.colliders.rows[at] = flags;
    this.colliders.rows[slot * ColliderField.Stride + ColliderField.Unit] = halved(this.unit, flags >> SHRINK_SHIFT);
    this.hasEdits = true;
  }

  /** Goes on to a later tick with this place in the cycle of sleep checks, so that whatever is stamped so far is past. */
  skipToPhase(phase: number): void {
    do this.tick++;
    while (this.tick % STEPS_PER_WHOLE_CHECK !== phase % STEPS_PER_WHOLE_CHECK);
    this.edited.take();
  }

  /** To be called once a restore or a rewind has filled the tables. */
  noteLoad(): void {
    this.stateTick = this.jointGraph.filterChangedAt = this.tick;
    this.noteEdit();
    this.noteBulkChange();
  }

  noteEdit(): void {
    this.hasEdits = true;
  }

  noteBulkChange(): void {
    this.revision++;
    this.bulkRevision++;
  }

  /** To be called once a step has been run or submitted. */
  finishTick(): void {
    this.tick++;
    this.edited.take();
    this.renewedCount = 0;
    this.addedCount = 0;
    this.hasEdits = this.isShifted = this.wakesAll = false;
  }
}

/** The most pairs that a world may have. */
export const pairLimitFor = (colliderCount: number): number => MAX_PAIRS + MAX_PAIRS_PER_COLLIDER * colliderCount;
