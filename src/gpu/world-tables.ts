import { BODY_COLUMNS, BodyField } from "../../model/body-columns.ts";
import { COLLIDER_COLUMNS, ColliderField, VERTEX_COLUMNS } from "../../model/collider-columns.ts";
import {
  EDIT_AIM,
  EDIT_IMPULSE,
  EDIT_MOTOR,
  EDIT_MOVE,
  EDIT_POSITION,
  EDIT_RESTART,
  EDIT_ROTATION,
  EDIT_SLEEP,
  EDIT_SPIN,
  EDIT_VELOCITY,
  EDIT_WAKE,
} from "../../model/constants.ts";
import { applyOperands, type Operands } from "../../model/edit-bodies.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import { JOINT_COLUMNS, JointField } from "../../model/joint-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import bodyStructs from "../../shaders/model/edit-bodies.wgsl?structs";
import colliderStructs from "../../shaders/model/edit-colliders.wgsl?structs";
import jointStructs from "../../shaders/model/edit-joints.wgsl?structs";
import vertexStructs from "../../shaders/model/edit-vertices.wgsl?structs";
import worldStructs from "../../shaders/model/edit-world.wgsl?structs";
import { ZERO } from "../input/vec2.ts";
import { BodyArrival } from "./body-arrival.ts";
import type { BufferSet } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import {
  DeviceTable,
  type DeviceTableOptions,
  editWork,
  type MirroredColumn,
  ReadClock,
  type TableRead,
} from "./device-table.ts";
import type { Work } from "./journal.ts";
import { layoutOf, rowCopier, splitPoint, structPacker } from "./layout.ts";
import { MotorSpeeds } from "./motor-speeds.ts";
import { ACTIVITY, JOINT_LOADS, POSE, READING } from "./state-layouts.ts";

export const BODY_EDIT = layoutOf(bodyStructs, "BodyEdit", [
  "pose.cell",
  "pose.offset",
  "properties.inverseMass",
  "vector",
  "point",
  "angular",
  "parts",
  "tick",
  "isFirst",
  "next",
]);
const COLLIDER_EDIT = layoutOf(colliderStructs, "ColliderEdit", ["nextCollider", "isFirst"]);
const GROUND_ANCHORS = ["joint.cellA", "joint.offsetA", "joint.cellB", "joint.offsetB"] as const;
const JOINT_EDIT = layoutOf(jointStructs, "JointEdit", [...GROUND_ANCHORS, "parts", "angle", "turns"]);
const packWorldEdit = structPacker(worldStructs, "WorldEdit");
const NO_OPERANDS: Operands = { vector: ZERO, point: ZERO, angular: 0 };

export const copyBody = rowCopier(bodyStructs, "BodyEdit", BODY_COLUMNS);

function mirroredOfBodies({ activity }: Model): MirroredColumn[] {
  const { position, rotation, velocity, spin, deltaPosition, id } = BODY_COLUMNS;
  const poseEdits = EDIT_POSITION | EDIT_ROTATION;
  const store = (slot: number, island: number): void => activity.set(slot, island);
  return [
    { column: position, buffer: "poses", offset: POSE.offset, edits: EDIT_POSITION, point: { cell: POSE.cell } },
    { column: rotation, buffer: "poses", offset: POSE.rotation, edits: EDIT_ROTATION },
    { column: velocity, buffer: "velocities", offset: 0, edits: EDIT_VELOCITY | EDIT_SLEEP },
    { column: spin, buffer: "velocities", offset: 2, edits: EDIT_SPIN | EDIT_SLEEP },
    { column: deltaPosition, buffer: "activities", offset: ACTIVITY.deltaPosition, edits: poseEdits },
    { column: id, buffer: "activities", offset: ACTIVITY.island, edits: EDIT_WAKE | EDIT_SLEEP, store },
  ];
}

/**
 * The model's tables on the device. A body's edits go up one by one, since each acts on what the last one left
 * there. The host owns colliders, vertices and joints outright, so only their final values go up.
 */
export class WorldTables {
  readonly clock = new ReadClock();
  /** The model's tables and plugins' own. All are flushed and read back together. */
  readonly all = new Set<DeviceTable>();
  readonly bodies: DeviceTable;
  readonly colliders: DeviceTable;
  readonly vertices: DeviceTable;
  readonly joints: DeviceTable;
  readonly motorSpeeds: MotorSpeeds;
  /** For each body with an edit in the open list, where the latest one starts. */
  private readonly latestEdits = new Map<number, number>();
  /** For each joint, the clock when it last started afresh. */
  private restartedAt = new Uint32Array(0);

  constructor(
    private readonly model: Model,
    private readonly buffers: Buffers,
    private readonly send: (work: Work) => void,
  ) {
    const { bodies, colliders, vertices, joints } = model;
    this.motorSpeeds = new MotorSpeeds(model, buffers, this.clock);
    this.bodies = this.add(buffers, {
      host: bodies,
      columns: BODY_COLUMNS,
      structs: bodyStructs,
      edit: "BodyEdit",
      buffer: "bodyEdits",
      kernel: "editBodies",
      mirrored: mirroredOfBodies(model),
      arrival: new BodyArrival(model),
      onRead: () => model.noteBulkChange(),
    });
    this.colliders = this.add(buffers, {
      host: colliders,
      columns: COLLIDER_COLUMNS,
      structs: colliderStructs,
      edit: "ColliderEdit",
      buffer: "colliderEdits",
      kernel: "editColliders",
      finishEdit({ u32 }, at, slot) {
        const { next, previous } = model.colliderLists;
        const isLive = colliders.rows[slot * ColliderField.Stride + ColliderField.VertexCount] > 0;
        u32[at + COLLIDER_EDIT.nextCollider] = isLive ? next[slot] : 0;
        u32[at + COLLIDER_EDIT.isFirst] = Number(isLive && previous[slot] === 0);
      },
    });
    this.vertices = this.add(buffers, {
      host: vertices,
      columns: VERTEX_COLUMNS,
      structs: vertexStructs,
      edit: "VertexEdit",
      buffer: "vertexEdits",
      kernel: "editVertices",
    });
    this.joints = this.add(buffers, {
      host: joints,
      columns: JOINT_COLUMNS,
      structs: jointStructs,
      edit: "JointEdit",
      buffer: "jointEdits",
      kernel: "editJoints",
      finishEdit(words, at, slot, parts) {
        const angle = joints.rows[slot * JointField.Stride + JointField.Angle];
        const turns = (words.i32[at + JOINT_EDIT.turns] = Math.round(angle / (2 * Math.PI)));
        words.f32[at + JOINT_EDIT.angle] = angle - 2 * Math.PI * turns;
        words.u32[at + JOINT_EDIT.parts] = parts;
        const [ax, ay, bx, by] = joints.rows.subarray(slot * JointField.Stride + JointField.GroundAX);
        words.writePoint(at + JOINT_EDIT["joint.cellA"], at + JOINT_EDIT["joint.offsetA"], ax, ay);
        words.writePoint(at + JOINT_EDIT["joint.cellB"], at + JOINT_EDIT["joint.offsetB"], bx, by);
      },
    });
  }

  add(buffers: BufferSet<string, string>, options: DeviceTableOptions): DeviceTable {
    const table = new DeviceTable(options, buffers, this.clock, this.send);
    this.all.add(table);
    return table;
  }

  flush(): void {
    for (const table of this.all) table.flush();
  }

  editBody(slot: number, parts: number, operands = NO_OPERANDS): void {
    const { model, bodies, latestEdits } = this;
    const at = bodies.append(slot, parts);
    const { words, count } = bodies.edits;
    const { f32, u32 } = words;
    if (count === 1) latestEdits.clear();
    const earlier = latestEdits.get(slot);
    latestEdits.set(slot, at);
    if (earlier !== undefined) u32[earlier + BODY_EDIT.next] = count - 1;
    u32[at + BODY_EDIT.isFirst] = Number(earlier === undefined);
    u32[at + BODY_EDIT.next] = 0;
    u32[at + BODY_EDIT.parts] = parts;
    u32[at + BODY_EDIT.tick] = model.tick;
    f32[at + BODY_EDIT.vector] = operands.vector.x;
    f32[at + BODY_EDIT.vector + 1] = operands.vector.y;
    f32[at + BODY_EDIT.point] = operands.point.x;
    f32[at + BODY_EDIT.point + 1] = operands.point.y;
    f32[at + BODY_EDIT.angular] = operands.angular;
    const rows = model.bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    const { x, y } = parts & EDIT_AIM ? operands.point : { x: rows[row + BodyField.X], y: rows[row + BodyField.Y] };
    words.writePoint(at + BODY_EDIT["pose.cell"], at + BODY_EDIT["pose.offset"], x, y);
    bodies.noteWrite(slot, parts);
    if (parts & (EDIT_MOVE | EDIT_IMPULSE))
      bodies.noteRelativeEdit(slot, () => applyOperands(model, slot, parts, operands));
  }

  editJoint(slot: number, parts: number): void {
    this.joints.markChanged(slot, parts);
    if (parts & EDIT_MOTOR) this.motorSpeeds.noteWrite(slot);
    if (!(parts & EDIT_RESTART)) return;
    this.restartedAt = withRoom(this.restartedAt, slot + 1);
    this.restartedAt[slot] = this.clock.now;
  }

  /** A world edit is uploaded at once, after the edits of single bodies that came before it. */
  editWorld(edit: WorldEdit): void {
    const { slotCount } = this.model.bodies;
    const words = packWorldEdit({
      mask: -1,
      ...edit,
      ...splitPoint(edit.position),
      bodyCount: slotCount,
      tick: this.model.tick,
    });
    this.flush();
    this.send(editWork(this.buffers, { kernel: "editWorld", buffer: "worldEdit" }, words.u32, slotCount));
  }

  /** What each table fetches in the read-back of this number, and then the joints' angles, loads and speeds. */
  beginRead(number: number): TableRead[] {
    const { joints } = this.model;
    const count = Math.min(joints.slotCount, this.buffers.capacities.joints);
    const applyReadings: TableRead["apply"] = ({ f32, i32, u32 }, [start]) => {
      const { rows } = joints;
      for (let slot = 0, at = start; slot < count; slot++, at += READING.words) {
        const row = slot * JointField.Stride;
        // By now the slot may have another joint, or the same afresh.
        if (rows[row + JointField.Id] >>> 0 !== u32[at + READING.id] || this.restartedAt[slot] >= number) continue;
        rows[row + JointField.Angle] = f32[at + READING.angle] + 2 * Math.PI * i32[at + READING.turns];
        JOINT_LOADS.forEach((member, i) => (rows[row + JointField.ForceX + i] = f32[at + member]));
      }
    };
    const readings = { sources: [this.buffers.source("jointReadings", count)], apply: applyReadings };
    const speeds = this.motorSpeeds.areDue ? [this.motorSpeeds.beginRead(number, count)] : [];
    return [...Array.from(this.all, (table) => table.beginRead(number)), readings, ...speeds];
  }
}
