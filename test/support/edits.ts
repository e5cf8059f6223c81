import { box, circle, polygon } from "scree2d";
import { at } from "./worlds.ts";

/** Changes of every kind that a program makes between steps. Each takes a world, one of its bodies and a number. */
export const EDITS = [
  (world, body) => body.destroy(),
  (world, body) => body.fixtures.at(-1)?.destroy(),
  (world, { position }, n) =>
    world.createBody({ position, shapes: [box(0.4, 0.4), circle(0.3)].slice(n % 2), userData: n }),
  (world, body) =>
    body.createFixture({ shape: polygon([at(0, 0), at(1, 0), at(0.2, 0.2), at(0, 1)]), userData: "arrow" }),
  (world, body) => Array.from({ length: 36 }, (_, i) => body.createFixture({ shape: circle(0.02, at(i / 50, 0)) })),
  (world, body, n) => (body.type = ["static", "kinematic", "dynamic"][n % 3]),
  (world, body) => (body.enabled = !body.enabled),
  (world, body) => (body.awake = false),
  (world, body) => (body.position = at(body.position.x + 0.3, body.position.y + 0.5)),
  (world, body, n) => Object.assign(body, { label: `${n}`, userData: n, space: n % 3 }),
  (world, body) => body.applyForce(at(5, 20)),
  (world, body) => body.dropThrough(),
  (world, body) => body.type === "kinematic" && body.moveTo(at(body.position.x, body.position.y + 0.1), 0.1),
  (world, { fixtures: [fixture] }, n) =>
    fixture &&
    Object.assign(
      fixture,
      [{ shape: circle(0.4) }, { enabled: false }, { sensor: true }, { restitution: 0.5, userData: n }][n % 4],
    ),
  (world, { fixtures: [fixture] }, n) => fixture && (fixture.shape = circle(0.002 * (1 + (n % 9)))),
  (world, { position }, n) => world.createBody({ position, shape: box(0.01, 0.02), sleepThreshold: [0.05][n % 2] }),
  (world, body) => body.joints[0]?.destroy(),
  (world, bodyB) => world.createJoint({ type: "revolute", bodyB, breakForce: 30 }),
  (world, { position }) => world.createField({ position, strength: 20, radius: 3 }),
  (world) => [...world.fields].at(-1)?.destroy(),
  (world, { position }) => world.explode({ position, radius: 3, impulsePerLength: 2 }),
  (world, { position }) =>
    world.createBodies({ positions: [position.x, position.y + 1], shape: box(1, 1), scales: [0.3] }),
  (world, body, n) => (world.getAttribute("hp") ?? world.createAttribute("hp")).set(n, [body.index]),
  (world) => world.shiftOrigin(at(0.5, 0.25)),
  (world, body, n) => Object.assign(world, { gravity: at(n % 2, -10), allowSleep: n % 3 > 0, substeps: 4 + (n % 3) }),
];
