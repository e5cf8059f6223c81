import { type BodyBatch, box, type Shape, type World } from "scree2d";
import { grid } from "../../scenes/scene.ts";

/** A turning square of 12 m around the origin, and 400 bodies in it that are half a metre across. `unit` is a metre. */
export function addDrum(world: World, shape: Shape, unit = 1): BodyBatch {
  const drum = world.createBody({ type: "kinematic", angularVelocity: 0.5 });
  for (let side = 0; side < 4; side++) {
    const angle = (side * Math.PI) / 2;
    const center = { x: 6.5 * unit * Math.cos(angle), y: 6.5 * unit * Math.sin(angle) };
    drum.createFixture({ shape: box(unit, 14 * unit, { center, angle }) });
  }
  const points = grid(20, 20, (column, row) => ({ x: 0.55 * unit * (column - 9.5), y: 0.55 * unit * (row - 9.5) }));
  return world.createBodies({ positions: points.flatMap(({ x, y }) => [x, y]), shape });
}
