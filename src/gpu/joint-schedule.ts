import { BodyField } from "../../model/body-columns.ts";
import { DYNAMIC, SERIAL } from "../../model/constants.ts";
import { bodyCountOf, bodyOf } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import structs from "../../shaders/joints/fields.wgsl?structs";
import type { Buffers } from "./buffer-table.ts";
import { layoutOf } from "./layout.ts";

const ORDER = layoutOf(structs, "JointOrder", ["starts", "items"]);

/** Where one step finds its joints. */
export interface JointSchedule {
  readonly slotCount: number;
  readonly colorCounts: Int32Array;
  upload(buffers: Buffers): void;
}

/** The list that `serialJoints` describes in WGSL. Joints that share a dynamic body are in one group. */
function groupSerialJoints({ joints, bodies }: Model): Uint32Array<ArrayBuffer> {
  const { rows } = joints;
  const parents = new Map<number, number>();
  const lastOfBody = new Map<number, number>();
  const rootOf = (slot: number): number => {
    let node = slot;
    for (let parent; (parent = parents.get(node)!) !== node; node = parent) parents.set(node, parents.get(parent)!);
    return node;
  };
  for (let slot = 0; slot < joints.slotCount; slot++) {
    const joint = slot * JointField.Stride;
    if (rows[joint + JointField.Color] !== SERIAL) continue;
    parents.set(slot, slot);
    for (let i = 0; i < bodyCountOf(rows, joint); i++) {
      const body = bodyOf(rows, joint, i);
      if (bodies.rowsFor(body)[body * BodyField.Stride + BodyField.Type] !== DYNAMIC) continue;
      parents.set(rootOf(slot), rootOf(lastOfBody.get(body) ?? slot));
      lastOfBody.set(body, slot);
    }
  }
  const groups = new Map<number, number[]>();
  for (const slot of parents.keys()) if (!groups.get(rootOf(slot))?.push(slot)) groups.set(rootOf(slot), [slot]);
  const starts = [groups.size + 2];
  for (const group of groups.values()) starts.push(starts.at(-1)! + group.length);
  return Uint32Array.from([[groups.size], starts, ...groups.values()].flat());
}

/** Makes each step's schedule. The serial groups are worked out and sent again only when they have changed. */
export class JointScheduler {
  private serial = new Uint32Array(1);
  private serialRevision = 0;
  private uploaded: Uint32Array | undefined;

  constructor(private readonly model: Model) {}

  schedule(): JointSchedule | undefined {
    const { joints, jointGraph } = this.model;
    if (joints.liveCount === 0) return undefined;
    if (this.serialRevision !== jointGraph.serialRevision) this.serial = groupSerialJoints(this.model);
    this.serialRevision = jointGraph.serialRevision;
    const { serial } = this;
    const colorCounts = jointGraph.colorCounts.slice();
    const header = new Uint32Array(ORDER.items);
    for (let color = 1; color < SERIAL; color++) {
      header[ORDER.starts + color] = header[ORDER.starts + color - 1] + colorCounts[color - 1];
    }
    return {
      slotCount: joints.slotCount,
      colorCounts,
      upload: (buffers) => {
        buffers.write("jointOrder", header);
        if (this.uploaded !== serial) buffers.write("serialJoints", (this.uploaded = serial));
      },
    };
  }
}
