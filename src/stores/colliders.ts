import type { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { BodyField } from "../../model/body-columns.ts";
import { COLLIDER_COLUMNS, ColliderField } from "../../model/collider-columns.ts";
import type { Column, Columns } from "../../model/columns.ts";
import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import type { Model } from "../../model/model.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { EditListener } from "./edit-listener.ts";

/** By turns, a fixture's field and its colliders' field of the same name. */
const COPIED_FIELDS = Int32Array.from(
  Object.entries<Column>(COLLIDER_COLUMNS).flatMap(([name, { field, width }]) =>
    name in FIXTURE_COLUMNS && !width ? [(FIXTURE_COLUMNS as Columns)[name].field, field] : [],
  ),
);

const rowCountOf = (piece: ShapeValue): number => piece.vertices.length + piece.ghosts.length;

/** A piece at another size has vertices of its own, unless it is a circle about the origin. */
const isShared = ({ vertices }: ShapeValue, scale: number): boolean =>
  scale === 1 || (vertices.length === 1 && vertices[0].x === 0 && vertices[0].y === 0);

/** How many vertex slots a fixture takes that it shares with no other. */
export function ownVertexCount({ pieces }: ShapeValue, scale: number): number {
  let count = 0;
  if (scale === 1) return 0;
  for (const piece of pieces) if (!isShared(piece, scale)) count += rowCountOf(piece);
  return count;
}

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

  /** The caller goes on to write its material. It takes the next free slot, unless the caller has `taken` one. */
  create(
    piece: ShapeValue,
    body: number,
    fixture: number,
    childIndex: number,
    flags: number,
    scale: number,
    taken?: number,
  ): number {
    const slot = this.model.addCollider(body, scale * piece.size, taken);
    const rows = this.model.colliders.rows;
    const row = slot * ColliderField.Stride;
    rows[row + ColliderField.Fixture] = fixture;
    rows[row + ColliderField.ChildIndex] = childIndex;
    rows[row + ColliderField.FirstVertex] = isShared(piece, scale)
      ? this.acquireOutline(piece)
      : this.addOutline(piece, scale);
    rows[row + ColliderField.VertexCount] = piece.vertices.length;
    rows[row + ColliderField.Radius] = scale * piece.radius;
    rows[row + ColliderField.CentroidX] = scale * piece.centroid.x;
    rows[row + ColliderField.CentroidY] = scale * piece.centroid.y;
    rows[row + ColliderField.InnerRadius] = scale * piece.innerRadius;
    rows[row + ColliderField.OuterRadius] = scale * piece.outerRadius;
    this.model.setFlags(slot, flags | piece.flags);
    this.model.setSpace(slot, this.model.bodies.rowsFor(body)[body * BodyField.Stride + BodyField.Space]);
    this.tree.noteEdit(slot);
    this.noteEdit(slot);
    return slot;
  }

  destroy(slot: number, piece: ShapeValue, scale: number): void {
    if (isShared(piece, scale)) this.releaseOutline(piece);
    else this.model.vertices.release(this.get(slot, ColliderField.FirstVertex), rowCountOf(piece));
    this.model.removeCollider(slot);
    // Its neighbours among its body's colliders have new links.
    const { next, previous } = this.model.colliderLists;
    for (const link of [next[slot], previous[slot]]) if (link > 0) this.backend.colliderEdited(link - 1);
    this.tree.noteEdit(slot);
    this.noteEdit(slot);
  }

  /** Has a collider at its own size use the outline of an equal piece. */
  replacePiece(slot: number, former: ShapeValue, piece: ShapeValue): void {
    this.releaseOutline(former);
    this.set(slot, ColliderField.FirstVertex, this.acquireOutline(piece));
  }

  get(slot: number, field: ColliderField): number {
    return this.model.colliders.rows[slot * ColliderField.Stride + field];
  }

  set(slot: number, field: ColliderField, value: number): void {
    if (field === ColliderField.Restitution) this.model.setRestitution(slot, value);
    else if (field === ColliderField.Flags) this.model.setFlags(slot, value);
    else this.model.colliders.rows[slot * ColliderField.Stride + field] = value;
    this.noteEdit(slot);
  }

  /** From the fixture whose row starts at `from`. */
  copyMaterial(slot: number, fixtures: Float64Array, from: number): void {
    const { rows } = this.model.colliders;
    const row = slot * ColliderField.Stride;
    this.set(slot, ColliderField.Restitution, fixtures[from + FixtureField.Restitution]);
    for (let i = 0; i < COPIED_FIELDS.length; i += 2)
      rows[row + COPIED_FIELDS[i + 1]] = fixtures[from + COPIED_FIELDS[i]];
    if (Number.isNaN(rows[row + ColliderField.StaticFriction]))
      rows[row + ColliderField.StaticFriction] = rows[row + ColliderField.Friction];
  }

  setSpace(slot: number, space: number): void {
    this.model.setSpace(slot, space);
    this.model.addedCount++;
    this.renew(slot);
  }

  /** For a change to which pairs it has, or to which colours they may take. */
  renew(slot: number): void {
    this.model.renewCollider(slot);
    this.tree.noteEdit(slot);
    this.noteEdit(slot);
  }

  /** The slot of a piece's first vertex, which stays until `releaseOutline`. */
  acquireOutline(piece: ShapeValue): number {
    let outline = this.outlines.get(piece);
    if (!outline) this.outlines.set(piece, (outline = { first: this.addOutline(piece, 1), users: 0 }));
    outline.users++;
    return outline.first;
  }

  releaseOutline(piece: ShapeValue): void {
    const outline = this.outlines.get(piece)!;
    if (--outline.users > 0) return;
    this.outlines.delete(piece);
    this.model.vertices.release(outline.first, rowCountOf(piece));
  }

  private noteEdit(slot: number): void {
    this.model.colliders.written.add(slot);
    this.backend.colliderEdited(slot);
  }

  private addOutline(piece: ShapeValue, scale: number): number {
    const first = this.model.vertices.allocate(piece.vertices, piece.ghosts, scale);
    this.backend.verticesEdited(first, rowCountOf(piece));
    return first;
  }
}
