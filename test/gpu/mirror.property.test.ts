import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { box, circle } from "scree2d";
import { expect, test } from "vitest";
import { assertClose, stepAll } from "../../checks/check.ts";
import { runs } from "../support/properties.ts";
import { expectNear, makeWorld } from "../support/worlds.ts";

const number = (min, max) => fc.integer({ min: 8 * min, max: 8 * max }).map((eighths) => eighths / 8);
const vector = fc.record({ x: number(-3, 3), y: number(-3, 3) }, { noNullPrototype: true });
const NO_CONTACTS = { mask: 0 };

const PROPERTIES = {
  type: fc.constantFrom("dynamic", "dynamic", "kinematic", "static"),
  position: vector,
  angle: number(-3, 3),
  linearVelocity: vector,
  angularVelocity: number(-3, 3),
  linearDamping: number(0, 2),
  gravityScale: number(-1, 1),
  timeScale: number(0.5, 2),
  fixedRotation: fc.boolean(),
  enabled: fc.boolean(),
  awake: fc.boolean(),
  mass: number(1, 4),
};

// World points are given through the body, so that they mean the same however stale its pose is.
const BODY_ACTIONS = {
  destroy: (body) => body.destroy(),
  impulse: (body, v, w) => body.applyLinearImpulse(v, body.toWorldPoint(w)),
  force: (body, v, w) => body.applyForce(v, body.toWorldPoint(w), { wake: v.x > 0 }),
  rotate: (body, v, w) => body.rotate(v.x, body.toWorldPoint(w)),
  scale: (body, v, w) => body.scale(v.x > 0 ? 1.25 : -0.75, 1, body.toWorldPoint(w)),
  addFixture: (body, v) => body.createFixture({ shape: circle(1, v), filter: NO_CONTACTS }),
  dropFixture: (body) => body.fixtures[1]?.destroy(),
  resetMass: (body) => body.resetMassData(),
};
const WORLD_ACTIONS = {
  create: (world, v, w) => world.createBody({ position: v, linearVelocity: w, shape: box(2, 3), filter: NO_CONTACTS }),
  step: (world) => world.step(),
  advance: (world, v) => world.advance(Math.abs(v.x) / 60),
  explode: (world, v) => world.explode({ position: { x: 20 + v.x, y: v.y }, radius: 50, impulse: 3 }),
  shift: (world, v) => world.shiftOrigin(v),
  clearForces: (world) => world.clearForces(),
};

const action = fc.oneof(
  fc.tuple(fc.constantFrom(...Object.keys(WORLD_ACTIONS), "create", "step"), fc.nat(9), vector, vector),
  fc.tuple(fc.constantFrom(...Object.keys(BODY_ACTIONS)), fc.nat(9), vector, vector),
  fc.constantFrom(...Object.keys(PROPERTIES)).chain((key) => fc.tuple(fc.constant(key), fc.nat(9), PROPERTIES[key])),
  fc.tuple(fc.constantFrom("startSync", "sync", "yield")),
);

function perform(world, [name, which, v, w]) {
  const body = [...world.bodies][which % world.stats.bodies];
  if (name in WORLD_ACTIONS) WORLD_ACTIONS[name](world, v, w);
  else if (body && name in BODY_ACTIONS) BODY_ACTIONS[name](body, v, w);
  else if (body) body[name] = v;
}

test("any sequence of calls leaves a GPU world equal to a CPU world, however late the read-backs arrive", async () => {
  const property = fc.asyncProperty(
    fc.array(action, { minLength: 20, maxLength: 80, size: "max" }),
    async (actions) => {
      const [gpu, cpu] = [await makeWorld("gpu", { allowSleep: true }), await makeWorld("cpu", { allowSleep: true })];
      const pending = [];
      for (const next of [["create", 0, { x: 0, y: 0 }, { x: 1, y: 0 }], ...actions]) {
        const before = gpu.stepCount;
        if (next[0] === "startSync") pending.push(gpu.sync());
        else if (next[0] === "sync") await gpu.sync();
        else if (next[0] === "yield") await pause(1);
        else perform(gpu, next);
        // A GPU that lags may drop time, so the CPU takes the steps that the GPU took.
        if (next[0] === "advance") for (let step = before; step < gpu.stepCount; step++) cpu.step();
        else if (next.length > 1) perform(cpu, next);
      }
      await Promise.all(pending);
      await stepAll(1, gpu, cpu);
      const summary = (world) => [...world.bodies].map(({ id, index, awake, mass }) => [id, index, awake, mass]);
      expect([summary(gpu), gpu.stats]).toEqual([summary(cpu), cpu.stats]);
      assertClose(gpu.transforms, cpu.transforms, 1e-3, "transforms");
      assertClose(gpu.velocities, cpu.velocities, 1e-3, "velocities");
      gpu.destroy();
    },
  );
  await fc.assert(property, runs(60));
});

test("queries follow a body that was made static before its last motion was read back", async () => {
  const world = await makeWorld("gpu");
  const body = world.createBody({ shape: box(1, 1), linearVelocity: { x: 600, y: 0 }, gravityScale: 0 });
  world.step();
  const early = world.sync();
  world.step();
  body.type = "static";
  await early;
  expect(world.queryPoint(body.position)).toEqual(body.fixtures);
  await stepAll(1, world);
  expect([body.position.x > 13, world.queryPoint(body.position)]).toEqual([true, body.fixtures]);
});

test("a read-back that lands after an impulse, a turn and a shift shows them on top of the true state", async () => {
  const world = await makeWorld("gpu");
  const body = world.createBody({ angularVelocity: 1 });
  for (let i = 0; i < 6; i++) world.step();
  const syncing = world.sync();
  body.applyLinearImpulse({ x: 2, y: 0 });
  body.rotate(1);
  world.shiftOrigin({ x: 0, y: 100 });
  await syncing;
  expectNear(body.linearVelocity, { x: 2, y: -1 }, 1e-5);
  expectNear(body.angle, 1.1, 1e-5);
  expectNear(body.position.y, -100 - 5 * 0.1 * (0.1 + 1 / 780), 1e-5);
});
