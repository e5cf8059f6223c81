import { BodyField, ColliderField, VertexField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import bodyStructs from "../../shaders/model/edit-bodies.wgsl?structs";
import colliderStructs from "../../shaders/model/edit-colliders.wgsl?structs";
import vertexStructs from "../../shaders/model/edit-vertices.wgsl?structs";
import type { BufferName } from "./buffer-table.ts";
import type { KernelName } from "./kernels.ts";
import { type Layout, layoutOf, Words } from "./layout.ts";

/** Edits go up in lists of at most this many, which bounds their buffers and any one thread's work. */
const MAX_EDITS = 16384;

/** A list of edits, ready for its kernel to scatter. */
export interface EditList {
  readonly kernel: KernelName;
  readonly buffer: BufferName;
  readonly count: number;
  readonly data: Uint32Array<ArrayBuffer>;
}

const BODY = layoutOf(bodyStructs, "BodyEdit", [
  "pose.cell",
  "pose.offset",
  "pose.rotation",
  "pose.center",
  "velocity",
  "spin",
  "slot",
  "properties.inverseMass",
  "properties.inverseInertia",
  "properties.linearDamping",
  "properties.angularDamping",
  "properties.gravityScale",
  "properties.bodyType",
  "parts",
  "isFirst",
  "next",
]);
const COLLIDER = layoutOf(colliderStructs, "ColliderEdit", [
  "slot",
  "collider.body",
  "collider.firstVertex",
  "collider.vertexCount",
  "collider.radius",
  "collider.friction",
  "collider.restitution",
  "collider.renewedAt",
  "collider.rank",
  "collider.margin",
  "collider.isDynamic",
  "collider.category",
  "collider.mask",
  "collider.group",
]);
const VERTEX = layoutOf(vertexStructs, "VertexEdit", ["slot", "vertex.point", "vertex.normal"]);

/** Fills one kind of list, and hands it on whenever it is full or flushed. */
class ListWriter {
  words = Words.allocate(0);
  count = 0;

  constructor(
    private readonly kernel: KernelName,
    private readonly buffer: BufferName,
    private readonly list: Layout<"count" | "items">,
    private readonly itemWords: number,
    private readonly send: (list: EditList) => void,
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
    const { kernel, buffer, count } = this;
    if (count === 0) return;
    this.words.u32[this.list.count] = count;
    this.count = 0;
    this.send({ kernel, buffer, count, data: this.words.u32.slice(0, this.offsetOf(count)) });
  }
}

/**
 * Turns the host's writes into compact lists, so that uploads follow what changed and not the size
 * of the world. A body's edits are recorded one by one, since each acts on what the last one left
 * on the device. The host owns colliders and vertices outright, so only their final values go up.
 */
export class EditRecorder {
  private readonly bodies: ListWriter;
  private readonly colliders: ListWriter;
  private readonly vertices: ListWriter;
  /** For each body with an edit in the open list, the latest one. */
  private readonly latestEdits = new Map<number, number>();
  private readonly changedColliders = new Set<number>();
  private readonly changedVertices = new Set<number>();

  constructor(
    private readonly model: Model,
    send: (list: EditList) => void,
  ) {
    const header = ["count", "items"] as const;
    const bodyList = layoutOf(bodyStructs, "BodyEdits", [...header]);
    const colliderList = layoutOf(colliderStructs, "ColliderEdits", [...header]);
    const vertexList = layoutOf(vertexStructs, "VertexEdits", [...header]);
    this.bodies = new ListWriter("editBodies", "bodyEdits", bodyList, BODY.words, (list) => {
      this.latestEdits.clear();
      send(list);
    });
    this.colliders = new ListWriter("editColliders", "colliderEdits", colliderList, COLLIDER.words, send);
    this.vertices = new ListWriter("editVertices", "vertexEdits", vertexList, VERTEX.words, send);
  }

  recordBody(slot: number, parts: number): void {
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

    const rows = this.model.bodies.rows;
    const row = slot * BodyField.Stride;
    for (let axis = 0; axis < 2; axis++) {
      words.writeCoordinate(
        at + BODY["pose.cell"] + axis,
        at + BODY["pose.offset"] + axis,
        rows[row + BodyField.X + axis],
      );
      f32[at + BODY["pose.rotation"] + axis] = rows[row + BodyField.Cos + axis];
      f32[at + BODY["pose.center"] + axis] = rows[row + BodyField.CenterX + axis];
      f32[at + BODY.velocity + axis] = rows[row + BodyField.VelocityX + axis];
    }
    f32[at + BODY.spin] = rows[row + BodyField.Spin];
    f32[at + BODY["properties.inverseMass"]] = rows[row + BodyField.InverseMass];
    f32[at + BODY["properties.inverseInertia"]] = rows[row + BodyField.InverseInertia];
    f32[at + BODY["properties.linearDamping"]] = rows[row + BodyField.LinearDamping];
    f32[at + BODY["properties.angularDamping"]] = rows[row + BodyField.AngularDamping];
    f32[at + BODY["properties.gravityScale"]] = rows[row + BodyField.GravityScale];
    u32[at + BODY["properties.bodyType"]] = rows[row + BodyField.Type];
  }

  recordCollider(slot: number): void {
    this.changedColliders.add(slot);
  }

  recordVertices(first: number, count: number): void {
    for (let slot = first; slot < first + count; slot++) this.changedVertices.add(slot);
  }

  /** Sends all that has been recorded. */
  flush(): void {
    for (const slot of this.changedColliders) this.writeCollider(slot);
    for (const slot of this.changedVertices) this.writeVertex(slot);
    this.changedColliders.clear();
    this.changedVertices.clear();
    this.bodies.flush();
    this.colliders.flush();
    this.vertices.flush();
  }

  private writeCollider(slot: number): void {
    const at = this.colliders.append();
    const { f32, u32, i32 } = this.colliders.words;
    const rows = this.model.colliders.rows;
    const row = slot * ColliderField.Stride;
    u32[at + COLLIDER.slot] = slot;
    u32[at + COLLIDER["collider.body"]] = rows[row + ColliderField.Body];
    u32[at + COLLIDER["collider.firstVertex"]] = rows[row + ColliderField.FirstVertex];
    u32[at + COLLIDER["collider.vertexCount"]] = rows[row + ColliderField.VertexCount];
    f32[at + COLLIDER["collider.radius"]] = rows[row + ColliderField.Radius];
    f32[at + COLLIDER["collider.friction"]] = rows[row + ColliderField.Friction];
    f32[at + COLLIDER["collider.restitution"]] = rows[row + ColliderField.Restitution];
    u32[at + COLLIDER["collider.renewedAt"]] = rows[row + ColliderField.RenewedAt];
    u32[at + COLLIDER["collider.rank"]] = rows[row + ColliderField.Rank];
    f32[at + COLLIDER["collider.margin"]] = rows[row + ColliderField.Margin];
    u32[at + COLLIDER["collider.isDynamic"]] = rows[row + ColliderField.Dynamic];
    u32[at + COLLIDER["collider.category"]] = rows[row + ColliderField.Category];
    u32[at + COLLIDER["collider.mask"]] = rows[row + ColliderField.Mask];
    i32[at + COLLIDER["collider.group"]] = rows[row + ColliderField.Group];
  }

  private writeVertex(slot: number): void {
    const at = this.vertices.append();
    const { f32, u32 } = this.vertices.words;
    const rows = this.model.vertices.rows;
    u32[at + VERTEX.slot] = slot;
    for (let axis = 0; axis < 2; axis++) {
      f32[at + VERTEX["vertex.point"] + axis] = rows[slot * VertexField.Stride + VertexField.X + axis];
      f32[at + VERTEX["vertex.normal"] + axis] = rows[slot * VertexField.Stride + VertexField.NormalX + axis];
    }
  }
}
