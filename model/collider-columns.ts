import { ANY, type Columns, ID, SLOT, UNIT, WORD } from "./columns.ts";

/** A collider is one convex piece of a fixture: an outline of one or more vertices, grown by a radius. */
export const enum ColliderField {
  Body,
  FirstVertex,
  /** Zero in a vacant slot. */
  VertexCount,
  Radius,
  /** The length that stands for a metre in its tolerances. It follows the shrink in its flags. A pair takes the lesser. */
  Unit,
  Friction,
  StaticFriction,
  Restitution,
  RollingResistance,
  /** Clockwise, m/s. */
  SurfaceSpeed,
  /** A unit vector in the body's frame, if it has the flag ONE_WAY. */
  OneWayX,
  OneWayY,
  /** The tick at which it lets go of the one-way colliders that it touches. */
  DropsAt,
  /** In the body's frame, m. */
  CentroidX,
  CentroidY,
  /** From the centroid to the nearest point of its surface, and to its furthest vertex, m. */
  InnerRadius,
  OuterRadius,
  /** The tick at which its pairs are forgotten and found afresh. */
  RenewedAt,
  /** The tick before which it was last renewed or changed in any other way. */
  EditedAt,
  /** Half the diagonal of its box in the body's frame, m. */
  Size,
  /** Orders colliders by size, then by slot. Of a pair, the lower rank is B and owns the pair. */
  Rank,
  /** How far it can move before the tree must hear of it, m. */
  Margin,
  /** ON_DYNAMIC_BODY and the rest. */
  Flags,
  Category,
  Mask,
  Group,
  /** Its body's. */
  Space,
  /** In a copy: its slot less that of its original. Ties are broken by the original's, so that all copies move alike. */
  CopyOffset,
  /** The slot and the id of its fixture, and its place among that fixture's pieces. */
  Fixture,
  FixtureId,
  ChildIndex,
  Stride,
}

/** Colliders are made again from a snapshot's fixtures. One whose name a fixture's column has is a copy of that. */
export const COLLIDER_COLUMNS = {
  body: { field: ColliderField.Body, range: SLOT },
  firstVertex: { field: ColliderField.FirstVertex, range: WORD },
  vertexCount: { field: ColliderField.VertexCount, range: WORD },
  radius: { field: ColliderField.Radius, range: ANY },
  unit: { field: ColliderField.Unit, range: ANY },
  friction: { field: ColliderField.Friction, range: ANY },
  staticFriction: { field: ColliderField.StaticFriction, range: ANY },
  restitution: { field: ColliderField.Restitution, range: ANY },
  rollingResistance: { field: ColliderField.RollingResistance, range: ANY },
  surfaceSpeed: { field: ColliderField.SurfaceSpeed, range: ANY },
  oneWay: { field: ColliderField.OneWayX, range: UNIT, width: 2 },
  dropsAt: { field: ColliderField.DropsAt, range: ID },
  centroid: { field: ColliderField.CentroidX, range: ANY, width: 2 },
  innerRadius: { field: ColliderField.InnerRadius, range: ANY },
  outerRadius: { field: ColliderField.OuterRadius, range: ANY },
  renewedAt: { field: ColliderField.RenewedAt, range: ID },
  editedAt: { field: ColliderField.EditedAt, range: ID },
  size: { field: ColliderField.Size, range: ANY },
  rank: { field: ColliderField.Rank, range: WORD },
  margin: { field: ColliderField.Margin, range: ANY },
  flags: { field: ColliderField.Flags, range: WORD },
  category: { field: ColliderField.Category, range: WORD },
  mask: { field: ColliderField.Mask, range: WORD },
  group: { field: ColliderField.Group, range: WORD },
  space: { field: ColliderField.Space, range: WORD },
  copyOffset: { field: ColliderField.CopyOffset, range: WORD },
  fixture: { field: ColliderField.Fixture, range: SLOT },
  id: { field: ColliderField.FixtureId, range: ID },
  childIndex: { field: ColliderField.ChildIndex, range: WORD },
} as const satisfies Columns;

/** A vertex, and the outward normal of the edge that leaves it anticlockwise. */
export const enum VertexField {
  X,
  Y,
  NormalX,
  NormalY,
  Stride,
}

export const VERTEX_COLUMNS = {
  point: { field: VertexField.X, range: ANY, width: 2 },
  normal: { field: VertexField.NormalX, range: UNIT, width: 2 },
} as const satisfies Columns;
