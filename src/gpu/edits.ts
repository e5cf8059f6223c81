import type { Operands } from "../../cpu-reference/model/edit-bodies.ts";
import type { WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import { BodyField, ColliderField, VertexField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import bodyStructs from "../../shaders/model/edit-bodies.wgsl?structs";
import colliderStructs from "../../shaders/model/edit-colliders.wgsl?structs";
import vertexStructs from "../../shaders/model/edit-vertices.wgsl?structs";
import worldStructs from "../../shaders/model/edit-world.wgsl?structs";
import { type BufferName, BUFFERS } from "./buffer-table.ts";
import type { Work } from "./journal.ts";
import type { KernelName } from "./kernels.ts";
import { type Layout, layoutOf, rowCopier, Words } from "./layout.ts";

/** Edits go up in lists of at most this many, which bounds their buffers and any one thread's work. */
const MAX_EDITS = 16384;

/** Work that uploads edits and has a kernel apply them. */
function editWork(kernel: KernelName, buffer: BufferName, data: Uint32Array<ArrayBuffer>, threads: number): Work {
  return {
    submit(run, buffers) {
      if (BUFFERS[buffer].per === "edits") buffers.grow("edits", threads);
      buffers.write(buffer, data);
      run.stage("edits");
      run.each(kernel, threads);
    },
  };
}

/** The members that are copies of a table's fields. */
const BODY_FLOATS = {
  spin: BodyField.Spin,
  "properties.inverseMass": BodyField.InverseMass,
  "properties.inverseInertia": BodyField.InverseInertia,
  "properties.linearDamping": BodyField.LinearDamping,
  "properties.angularDamping": BodyField.AngularDamping,
  "properties.gravityScale": BodyField.GravityScale,
  "properties.timeScale": BodyField.TimeScale,
  "properties.reach": BodyField.Reach,
};
const BODY_VECTORS = {
  "pose.rotation": BodyField.Cos,
  "pose.center": BodyField.CenterX,
  velocity: BodyField.VelocityX,
};
const BODY_INTEGERS = {
  "properties.bodyType": BodyField.Type,
  "properties.maySleep": BodyField.MaySleep,
  "properties.isEnabled": BodyField.Enabled,
  "properties.reports": BodyField.Reports,
  "properties.categories": BodyField.Categories,
  "properties.id": BodyField.Id,
};
const COLLIDER_FLOATS = {
  "collider.radius": ColliderField.Radius,
  "collider.friction": ColliderField.Friction,
  "collider.staticFriction": ColliderField.StaticFriction,
  "collider.restitution": ColliderField.Restitution,
  "collider.margin": ColliderField.Margin,
  "collider.surfaceSpeed": ColliderField.SurfaceSpeed,
  "collider.innerRadius": ColliderField.InnerRadius,
  "collider.outerRadius": ColliderField.OuterRadius,
};
const COLLIDER_VECTORS = { "collider.oneWay": ColliderField.OneWayX, "collider.centroid": ColliderField.CentroidX };
const COLLIDER_INTEGERS = {
  "collider.body": ColliderField.Body,
  "collider.firstVertex": ColliderField.FirstVertex,
  "collider.vertexCount": ColliderField.VertexCount,
  "collider.renewedAt": ColliderField.RenewedAt,
  "collider.dropsAt": ColliderField.DropsAt,
  "collider.rank": ColliderField.Rank,
  "collider.flags": ColliderField.Flags,
  "collider.category": ColliderField.Category,
  "collider.mask": ColliderField.Mask,
  "collider.group": ColliderField.Group,
  "collider.fixture": ColliderField.Fixture,
};
const VERTEX_VECTORS = { "vertex.point": VertexField.X, "vertex.normal": VertexField.NormalX };

const BODY = layoutOf(bodyStructs, "BodyEdit", [
  "pose.cell",
  "pose.offset",
  "vector",
  "point",
  "angular",
  "slot",
  "parts",
  "tick",
  "isFirst",
  "next",
]);
const COLLIDER = layoutOf(colliderStructs, "ColliderEdit", ["slot"]);
const VERTEX = layoutOf(vertexStructs, "VertexEdit", ["slot"]);
const WORLD = layoutOf(worldStructs, "WorldEdit", ["cell", "offset", "radius", "impulse", "kind", "bodyCount", "tick"]);

const copyBody = rowCopier(bodyStructs, "BodyEdit", {
  floats: BODY_FLOATS,
  vectors: BODY_VECTORS,
  integers: BODY_INTEGERS,
});
const copyCollider = rowCopier(colliderStructs, "ColliderEdit", {
  floats: COLLIDER_FLOATS,
  vectors: COLLIDER_VECTORS,
  integers: COLLIDER_INTEGERS,
});
const copyVertex = rowCopier(vertexStructs, "VertexEdit", { vectors: VERTEX_VECTORS });

/** Fills one kind of list, and hands it on whenever it is full or flushed. */
class ListWriter {
  words = Words.allocate(0);
  count = 0;

  constructor(
    private readonly kernel: KernelName,
    private readonly buffer: BufferName,
    private readonly list: Layout<"count" | "items">,
    private readonly itemWords: number,
    private readonly send: (list: Work) => void,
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
    this.send(editWork(kernel, buffer, this.words.u32.slice(0, this.offsetOf(count)), count));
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
    private readonly send: (list: Work) => void,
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
    this.colliders.words.u32[at + COLLIDER.slot] = slot;
    copyCollider(this.model.colliders.rows, slot * ColliderField.Stride, this.colliders.words, at);
  }

  private writeVertex(slot: number): void {
    const at = this.vertices.append();
    this.vertices.words.u32[at + VERTEX.slot] = slot;
    copyVertex(this.model.vertices.rows, slot * VertexField.Stride, this.vertices.words, at);
  }
}
