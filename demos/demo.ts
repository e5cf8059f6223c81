import type { Aabb, Vec2, World, WorldOptions } from "scree2d";
import type { Renderer } from "scree2d/render";

export interface Stage {
  readonly world: World;
  readonly renderer: Renderer;
  /** About how many bodies to show. */
  readonly count: number;
  /** Calls back with the point of the world under the pointer. */
  readonly onPointer: (event: "pointermove" | "dblclick", handle: (point: Vec2) => void) => void;
}

export interface Demo {
  readonly hint: string;
  readonly options: WorldOptions;
  /** Builds the scene, and returns the part of the world to look at. */
  setUp(stage: Stage): Aabb;
}
