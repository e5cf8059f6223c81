import { box, capsule, type Composite, createComposite, type Vec2, type World } from "scree2d";

/** Two legs, each with a hip and a knee. */
export const WALKER_MOTORS = 4;
export const WALKER_BODIES = 5;
/** Of a thigh, and of a shin, m. */
const BONE = 0.5;
const LEG_RADIUS = 0.08;

/** A creature with a long back and a leg at each end, standing on the point `position`. Its first body is its back. */
export function createWalker(world: World, position: Vec2 = { x: 0, y: 0 }): Composite {
  const walker = createComposite(world, { label: "walker" });
  const at = (x: number, y: number): Vec2 => ({ x: position.x + x, y: position.y + LEG_RADIUS + y });
  const shared = { friction: 0.9, filter: { group: -1 }, reportContacts: false };
  const back = world.createBody({ ...shared, shape: box(1.4, 0.3), position: at(0, 2 * BONE), label: "back" });
  const bone = capsule({ x: 0, y: 0 }, { x: 0, y: -BONE }, LEG_RADIUS);
  walker.add(back);
  for (const x of [-0.55, 0.55]) {
    let bodyA = back;
    for (const y of [2 * BONE, BONE]) {
      const bodyB = world.createBody({ ...shared, shape: bone, position: at(x, y) });
      const drive = { limit: { lower: -1.2, upper: 1.2 }, motor: { speed: 0, maxTorque: 6 } };
      walker.add(bodyB, world.createJoint({ type: "revolute", bodyA, bodyB, anchor: at(x, y), ...drive }));
      bodyA = bodyB;
    }
  }
  return walker;
}
