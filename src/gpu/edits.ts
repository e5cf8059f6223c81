import type { Operands } from "../../cpu-reference/model/edit-bodies.ts";
import type { WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import { BodyField, ColliderField, JointField, VertexField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { type BufferName, BUFFERS } from "./buffer-table.ts";
import {
  BODY,
  BODY_LIST,
  COLLIDER,
  COLLIDER_LIST,
  copyBody,
  copyCollider,
  copyJoint,
  copyVertex,
  JOINT,
  JOINT_LIST,
  VERTEX,
  VERTEX_LIST,
  WORLD,
} from "./edit-layouts.ts";
import type { Work } from "./journal.ts";
import type { KernelName } from "./kernels.ts";
import { Words } from "./layout.ts";
import { type ListLayout, ListWriter } from "./list-writer.ts";

/** Work that uploads edits and has a kernel apply them. */
function editWork(kernel: KernelName, buffer: BufferName, data: Uint32Array<ArrayBuffer>, threads: number): Work {
  return {
    submit(run, buffers) {
      if (BUFFERS[buffer].per !== "world") buffers.grow(BUFFERS[buffer].per, threads);
      buffers.write(buffer, data);
      run.stage("edits");
      run.each(kernel, threads);
    },
  };
}

/**
 * Turns the host's writes into compact lists, so that uploads follow what changed and not the size
 * of the world. A body's edits are recorded one by one, since each acts on what the last one left
 * on the device. The host owns colliders, vertices and joints outright, so only their final values go up.
 */
export class EditRecorder {
  private readonly bodies: ListWriter;
  private readonly colliders: ListWriter;
  private readonly vertices: ListWriter;
  private readonly joints: ListWriter;
  /** For each body with an edit in the open list, the latest one. */
  private readonly latestEdits = new Map<number, number>();
  private readonly changedColliders = new Set<number>();
  private readonly changedJoints = new Set<number>();
  private readonly changedVertices = new Set<number>();

  constructor(
    private readonly model: Model,
    private readonly send: (list: Work) => void,
  ) {
    const writer = (kernel: KernelName, buffer: BufferName, list: ListLayout, itemWords: number): ListWriter =>
      new ListWriter(list, itemWords, (data, count) => {
        if (buffer === "bodyEdits") this.latestEdits.clear();
        send(editWork(kernel, buffer, data, count));
      });
    this.bodies = writer("editBodies", "bodyEdits", BODY_LIST, BODY.words);
    this.colliders = writer("editColliders", "colliderEdits", COLLIDER_LIST, COLLIDER.words);
    this.vertices = writer("editVertices", "vertexEdits", VERTEX_LIST, VERTEX.words);
    this.joints = writer("editJoints", "jointEdits", JOINT_LIST, JOINT.words);
  }

  recordBody(slot: number, parts: number, operands: Operands | undefined): void {
    const at = this.bodies.append();
    const { words, count } = this.bodies;
    const { f32, u32 } = words;
    const earlier = this.latestEdits.get(slot);
    if (earlier !== undefined) u32[this.bodies.offsetOf(earlier) + BODY.next] = count - 1;
    this.latestEdits.set(slot, count - 1);
    u32[at + BODY.isFirst] = Number(earlier === undefined);
    u32[at + BODY.next] = 0;
    u32[at + BODY.slot] = slot;
    u32[at + BODY.parts] = parts;

    u32[at + BODY.tick] = this.model.tick;
    f32[at + BODY.vector] = operands?.vector.x ?? 0;
    f32[at + BODY.vector + 1] = operands?.vector.y ?? 0;
    f32[at + BODY.point] = operands?.point.x ?? 0;
    f32[at + BODY.point + 1] = operands?.point.y ?? 0;
    f32[at + BODY.angular] = operands?.angular ?? 0;

    const { rows } = this.model.bodies;
    const row = slot * BodyField.Stride;
    words.writePoint(
      at + BODY["pose.cell"],
      at + BODY["pose.offset"],
      rows[row + BodyField.X],
      rows[row + BodyField.Y],
    );
    copyBody(rows, row, words, at);
  }

  /** It goes up at once, after the edits of single bodies that came before it. */
  recordWorld({ kind, position, radius, impulse }: WorldEdit): void {
    const words = Words.allocate(WORLD.words);
    const { slotCount } = this.model.bodies;
    words.writePoint(WORLD.cell, WORLD.offset, position.x, position.y);
    words.f32[WORLD.radius] = radius;
    words.f32[WORLD.impulse] = impulse;
    words.u32[WORLD.kind] = kind;
    words.u32[WORLD.bodyCount] = slotCount;
    words.u32[WORLD.tick] = this.model.tick;
    this.bodies.flush();
    this.send(editWork("editWorld", "worldEdit", words.u32, slotCount));
  }

  recordCollider(slot: number): void {
    this.changedColliders.add(slot);
  }

  recordJoint(slot: number): void {
    this.changedJoints.add(slot);
  }

  recordVertices(first: number, count: number): void {
    for (let slot = first; slot < first + count; slot++) this.changedVertices.add(slot);
  }

  /** Sends all that has been recorded. */
  flush(): void {
    for (const slot of this.changedColliders) this.writeCollider(slot);
    for (const slot of this.changedVertices) this.writeVertex(slot);
    for (const slot of this.changedJoints) this.writeJoint(slot);
    this.changedJoints.clear();
    this.changedColliders.clear();
    this.changedVertices.clear();
    this.bodies.flush();
    this.colliders.flush();
    this.vertices.flush();
    this.joints.flush();
  }

  private writeCollider(slot: number): void {
    const at = this.colliders.append();
    this.colliders.words.u32[at + COLLIDER.slot] = slot;
    copyCollider(this.model.colliders.rows, slot * ColliderField.Stride, this.colliders.words, at);
  }

  private writeJoint(slot: number): void {
    const at = this.joints.append();
    const { words } = this.joints;
    const { rows } = this.model.joints;
    const row = slot * JointField.Stride;
    words.u32[at + JOINT.slot] = slot;
    words.writePoint(
      at + JOINT["joint.cellA"],
      at + JOINT["joint.offsetA"],
      rows[row + JointField.GroundAX],
      rows[row + JointField.GroundAY],
    );
    words.writePoint(
      at + JOINT["joint.cellB"],
      at + JOINT["joint.offsetB"],
      rows[row + JointField.GroundBX],
      rows[row + JointField.GroundBY],
    );
    copyJoint(rows, row, words, at);
  }

  private writeVertex(slot: number): void {
    const at = this.vertices.append();
    this.vertices.words.u32[at + VERTEX.slot] = slot;
    copyVertex(this.model.vertices.rows, slot * VertexField.Stride, this.vertices.words, at);
  }
}
