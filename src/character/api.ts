import type { Body, Filter } from "../api/bodies.ts";
import type { Hit } from "../api/queries.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";

export interface CharacterOptions {
  /** Of its shape's origin. */
  position?: Vec2;
  /** Default: an upright capsule about the origin, 1.8 m tall and 0.6 m wide. */
  shape?: Shape;
  /** Default (0, 1). With (0, 0), as in a game seen from above, it has no ground and slides along all alike. */
  up?: Vec2;
  /** The steepest ground that it stands on and climbs, rad. Default 50°. */
  maxSlope?: number;
  /** The highest step that it walks up, m. Default: a sixth of its first shape's height. */
  stepHeight?: number;
  /** The deepest drop that it follows without leaving the ground, m. Default as for `stepHeight`. With 0 it follows none. */
  snapDistance?: number;
  /** The most force with which it pushes a dynamic body that is in its way, N. Default 100. */
  pushForce?: number;
  /** That of its fixture, which also decides what stops it. */
  filter?: Partial<Filter>;
}

export type CharacterHit = Omit<Hit, "fraction">;

export interface CharacterMove {
  /** How far it went. */
  readonly moved: Vec2;
  readonly grounded: boolean;
  /** What it stands on, and the normal there. That is zero in the air. */
  readonly ground: Body | undefined;
  readonly normal: Vec2;
  /** Each surface that it met, in order, the ground among them. */
  readonly hits: readonly CharacterHit[];
}

/** A kinematic body that a program moves, and that the world stops. Its options are properties. */
export interface Character extends Required<
  Pick<CharacterOptions, "maxSlope" | "stepHeight" | "snapDistance" | "pushForce">
> {
  /** It has one fixture, whose `filter` is the character's. */
  readonly body: Body;
  readonly destroyed: boolean;
  /** Setting it is a jump, which nothing stops. */
  position: Vec2;
  /** Setting it keeps its feet where they are. */
  shape: Shape;
  up: Vec2;

  /** Goes as far as it can, at once. It has no gravity of its own, so `displacement` includes the fall. */
  move(displacement: Vec2): CharacterMove;
  /** Whether it would have room for another shape, as it needs to stand up. */
  fits(shape: Shape): boolean;
  /** Lets go of the one-way fixtures that it stands on. Lower ones hold it again. */
  dropThrough(): void;
  /** Destroys its body. A second call does nothing. */
  destroy(): void;
}
