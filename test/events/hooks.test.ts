import { box, circle, createCpuWorld } from "scree2d";
import { expect, test } from "vitest";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

test("preSolve can switch a contact off, which still touches", async () => {
  const world = createCpuWorld();
  addGround(world);
  const crate = addCrate(world);
  const log = record(world, "beginContact", "endContact", "postSolve");
  world.preSolve = (contact) => (contact.enabled = false);
  await runFor(world, 1);
  expectNear(crate.position.y, 0.5 - 5, 0.05);
  expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
});

test("a fast body goes through a contact that preSolve switches off", async () => {
  const world = createCpuWorld({ gravity: NO_GRAVITY });
  addGround(world);
  const ball = world.createBody({ shape: circle(0.1), position: { x: 0, y: 1 }, linearVelocity: { x: 0, y: -120 } });
  world.preSolve = (contact) => (contact.enabled = false);
  await runFor(world, 0.1);
  expect([ball.position.y < -8, ball.speed]).toEqual([true, 120]);
});

test("preSolve sets friction, restitution and surface speed for one step", async () => {
  const world = createCpuWorld();
  addGround(world);
  const slider = addCrate(world, { position: { x: -20, y: 0.5 }, linearVelocity: { x: 5, y: 0 } });
  const rider = addCrate(world);
  const ball = world.createBody({
    shape: circle(0.5),
    position: { x: 20, y: 0.5 },
    linearVelocity: { x: 0, y: -8 },
    gravityScale: 0,
  });
  const changes = new Map([
    [slider, { friction: 0.1 }],
    [rider, { surfaceSpeed: 2 }],
    [ball, { restitution: 0.5 }],
  ]);
  world.preSolve = (contact) => Object.assign(contact, changes.get(contact.bodyB));
  await runFor(world, 1);
  expectNear(slider.linearVelocity.x, 4, 0.01);
  expectNear(rider.linearVelocity.x, 2, 0.01);
  expectNear(ball.linearVelocity.y, 4, 1e-6);
  world.preSolve = undefined;
  await runFor(world, 1);
  expectNear(slider.speed + rider.speed, 0, 0.01);
});

test("preSolve sees the manifold of the step before", () => {
  const world = createCpuWorld();
  addGround(world);
  addCrate(world, { friction: 0, linearVelocity: { x: 6, y: 0 } });
  const seen = [];
  world.preSolve = ({ points }, old) => seen.push([points, old.points]);
  world.step();
  world.step();
  expect(seen[0][1]).toEqual([]);
  expect(seen[1][1]).toEqual(seen[0][0]);
  expectNear(seen[1][0][0].point.x - seen[1][1][0].point.x, 0.1, 1e-9);
});

test("contactFilter governs contacts, sweeps and sensors, and setting it wakes sleepers", async () => {
  const world = createCpuWorld();
  addGround(world);
  world.createBody({ type: "static", shape: box(200, 1), position: { x: 0, y: -3 }, sensor: true });
  const [kept, ghost] = [addCrate(world), addCrate(world, { position: { x: 3, y: 0.5 }, label: "ghost" })];
  await runFor(world, 1);
  world.contactFilter = (_a, b) => b.body.label !== "ghost";
  const shot = addCrate(world, { position: { x: 9, y: 3 }, linearVelocity: { x: 0, y: -100 }, label: "ghost" });
  const log = record(world, "beginContact");
  await runFor(world, 1);
  expect(log.map(({ bodyB }) => bodyB)).toEqual([kept]);
  expectNear(ghost.position.y, 0.5 - 5, 0.05);
  expectNear(shot.position.y, 3 - 105, 0.05);
});

test("a hook can read the world and not change it, and one that throws does not spoil the step", () => {
  const world = createCpuWorld();
  const [ground, crate] = [addGround(world), addCrate(world)];
  const writes = [
    () => world.createBody(),
    () => world.step(),
    () => world.clear(),
    () => world.destroy(),
    () => crate.destroy(),
    () => crate.applyTorque(1),
    () => ground.fixtures[0].destroy(),
    () => (ground.fixtures[0].friction = 0),
  ];
  world.preSolve = () => {
    for (const write of writes) expectScreeError(write, "locked", /after the step/);
    expect(world.queryPoint(crate.toWorldPoint({ x: 0, y: 0 }))).toEqual(crate.fixtures);
    throw new Error("mine");
  };
  expect(() => world.step()).toThrow("mine");
  world.preSolve = (contact) => (contact.friction = NaN);
  expectScreeError(() => world.step(), "invalid-argument", /contact.friction is NaN/);
  expect([world.stepCount, world.stats.bodies]).toEqual([3, 2]);
  expectNear(crate.position.y, 0.5, 0.002);
});

test.each(["preSolve", "contactFilter"])("%s on a GPU world names what to use instead", async (hook) => {
  const world = await makeWorld("gpu");
  expectScreeError(
    () => (world[hook] = () => true),
    "invalid-argument",
    /oneWay, surfaceSpeed or filter.*createCpuWorld/,
  );
  expect(world[hook]).toBe(undefined);
});
