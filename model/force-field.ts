import type { Vec2 } from "./math/vec2.ts";

/** A pull toward a point, on the dynamic bodies whose centres of mass are within a radius of it. */
export interface ForceField {
  readonly position: Vec2;
  readonly radius: number;
  /** Toward the point, and anticlockwise around it, m/s². */
  readonly strength: number;
  readonly swirl: number;
  /** One of the FALLOFF_ constants. */
  readonly falloff: number;
  /** The field acts on bodies that have one of these categories. */
  readonly mask: number;
  /** Whether it has changed since the last step, and so wakes the bodies that it reaches. */
  readonly wakes: boolean;
  /** Above 0 for a branch of the fields' tree: it pulls nothing, and its circle holds so many of the entries after it. */
  readonly span: number;
}
