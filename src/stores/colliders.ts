import type { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import type { Model } from "../../model/model.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { EditListener } from "./edit-listener.ts";

const rowCountOf = (piece: ShapeValue): number => piece.vertices.length + piece.ghosts.length;

/** The model's colliders and their vertices. It tells the back end and the query tree of each change. */
export class Colliders {
  /** Each convex piece in use has one run of vertices, however many colliders share it. */
  private readonly outlines = new Map<ShapeValue, { first: number; users: number }>();

  constructor(
    private readonly model: Model,
    private readonly backend: EditListener,
    private readonly tree: QueryTree,
  ) {}

  /** At most how many vertex slots it takes to start using these shapes. */
  newVertexCount(shapes: readonly ShapeValue[]): number {
    let count = 0;
    for (const { pieces } of shapes)
      for (const piece of pieces) if (!this.outlines.has(piece)) count += rowCountOf(piece);
    return count;
  }

  /** The caller goes on to write its material. */
  create(piece: ShapeValue, body: number, fixture: number, childIndex: number, flags: number): number {
    const slot = this.model.addCollider(piece.size);
    const rows = this.model.colliders.rows;
    const row = slot * ColliderField.Stride;
    rows[row + ColliderField.Body] = body;
    rows[row + ColliderField.Fixture] = fixture;
    rows[row + ColliderField.ChildIndex] = childIndex;
    rows[row + ColliderField.FirstVertex] = this.acquireOutline(piece);
    rows[row + ColliderField.VertexCount] = piece.vertices.length;
    rows[row + ColliderField.Radius] = piece.radius;
    rows[row + ColliderField.CentroidX] = piece.centroid.x;
    rows[row + ColliderField.CentroidY] = piece.centroid.y;
    rows[row + ColliderField.InnerRadius] = piece.innerRadius;
    rows[row + ColliderField.OuterRadius] = piece.outerRadius;
    this.model.setFlags(slot, flags | piece.flags);
    this.tree.noteEdit(slot);
    this.backend.colliderEdited(slot);
    return slot;
  }

  destroy(slot: number, piece: ShapeValue): void {
    const outline = this.outlines.get(piece)!;
    if (--outline.users === 0) {
      this.outlines.delete(piece);
      this.model.vertices.release(outline.first, rowCountOf(piece));
    }
    this.model.removeCollider(slot);
    this.tree.noteEdit(slot);
    this.backend.colliderEdited(slot);
  }

  /** For a model that has been cleared. */
  clear(): void {
    this.outlines.clear();
  }

  get(slot: number, field: ColliderField): number {
    return this.model.colliders.rows[slot * ColliderField.Stride + field];
  }

  set(slot: number, field: ColliderField, value: number): void {
    if (field === ColliderField.Restitution) this.model.setRestitution(slot, value);
    else if (field === ColliderField.Flags) this.model.setFlags(slot, value);
    else this.model.colliders.rows[slot * ColliderField.Stride + field] = value;
    this.backend.colliderEdited(slot);
  }

  /** For a change to which pairs it has, or to which colours they may take. */
  renew(slot: number): void {
    this.model.renewCollider(slot);
    this.tree.noteEdit(slot);
    this.backend.colliderEdited(slot);
  }

  private acquireOutline(piece: ShapeValue): number {
    let outline = this.outlines.get(piece);
    if (!outline) {
      outline = { first: this.model.vertices.allocate(piece.vertices, piece.ghosts), users: 0 };
      this.outlines.set(piece, outline);
      this.backend.verticesEdited(outline.first, rowCountOf(piece));
    }
    outline.users++;
    return outline.first;
  }
}
