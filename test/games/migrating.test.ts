// The conversions of docs/migrating.md, each beside its peer.

import Matter from "matter-js";
import * as planck from "planck";
import { box, circle, createCpuWorld } from "scree2d";
import { describe, test } from "vitest";
import { at, expectNear } from "../support/worlds.ts";

describe("Matter.js", () => {
  /** Both have a floor and an 80 px box. `act` gets each box before each step. Returns where they end. */
  function run(steps, y, own, theirs, act = () => {}) {
    const world = createCpuWorld({ unitsPerMeter: 100, gravity: at(0, 1000) });
    const engine = Matter.Engine.create();
    world.createBody({ type: "static", position: at(400, 600), shape: box(8000, 60), friction: own.friction });
    const body = world.createBody({
      position: at(400, y),
      shape: box(80, 80),
      density: 0.001,
      linearDamping: 0.6,
      angularDamping: 0.6,
      ...own,
    });
    const peer = Matter.Bodies.rectangle(400, y, 80, 80, theirs);
    Matter.Composite.add(engine.world, [peer, Matter.Bodies.rectangle(400, 600, 8000, 60, { isStatic: true })]);
    for (let step = 0; step < steps; step++) {
      act(body, peer, step);
      world.step();
      Matter.Engine.update(engine, 1000 / 60);
    }
    return [body, peer].map(({ position, angle, mass }) => ({ x: position.x - 400, y: position.y - y, angle, mass }));
  }
  const expectAlike = ([own, theirs], key, share) => expectNear(own[key], theirs[key], share * Math.abs(theirs[key]));

  test("mass, gravity, speeds and air friction", () => {
    const both = run(60, -500, { linearVelocity: at(5 * 60, 0), angularVelocity: 0.02 * 60 }, {}, (_, peer, step) => {
      if (step > 0) return;
      Matter.Body.setVelocity(peer, at(5, 0));
      Matter.Body.setAngularVelocity(peer, 0.02);
    });
    for (const key of ["mass", "x", "y", "angle"]) expectAlike(both, key, 0.025);
  });

  test("forces and torques", () => {
    const both = run(60, -500, {}, {}, (body, peer) => {
      body.applyForce(at(0.002 * 1e6, 0));
      body.applyTorque((0.05 * 1e6) / 4);
      Matter.Body.applyForce(peer, peer.position, at(0.002, 0));
      peer.torque = 0.05;
    });
    for (const key of ["x", "angle"]) expectAlike(both, key, 0.025);
  });

  test.each([
    [2, 0.25],
    [5, 0.05],
    [10, 0.15],
  ])("a friction of 0.85 stops a box at %d px a step as its default does", (speed, share) => {
    const both = run(240, 530, { friction: 0.85 }, {}, (body, peer, step) => {
      if (step !== 30) return;
      body.linearVelocity = at(speed * 60, 0);
      Matter.Body.setVelocity(peer, at(speed, 0));
    });
    expectAlike(both, "x", share);
  });
});

describe("Planck", () => {
  function setUp() {
    const [world, peer] = [createCpuWorld(), new planck.World(at(0, -10))];
    world.createBody({ type: "static", position: at(0, -1), shape: box(100, 2), friction: 0.2 });
    peer.createBody(at(0, -1)).createFixture(new planck.Box(50, 1));
    const run = (steps) => Array.from({ length: steps }, () => (world.step(), peer.step(1 / 60, 8, 3)));
    return { world, peer, run };
  }

  test("a box slides as far with a friction of 0.2", () => {
    const { world, peer, run } = setUp();
    const options = { position: at(0, 0.5), linearVelocity: at(4, 0) };
    const [own, theirs] = [
      world.createBody({ ...options, shape: box(1, 1), friction: 0.2 }),
      peer.createDynamicBody(options),
    ];
    theirs.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
    run(150);
    expectNear(own.position.x, theirs.getPosition().x, 0.08);
  });

  test("a sensor adds no mass with a density of 0, and angles differ by whole turns", () => {
    const { world, peer, run } = setUp();
    const options = { position: at(0, 50), angularVelocity: 10 };
    const [own, theirs] = [world.createBody({ ...options, shape: box(1, 1) }), peer.createDynamicBody(options)];
    theirs.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
    own.createFixture({ shape: circle(2), sensor: true, density: 0 });
    theirs.createFixture(new planck.Circle(2), { isSensor: true });
    run(60);
    expectNear(own.mass, theirs.getMass(), 1e-9);
    expectNear(theirs.getAngle(), 10, 1e-6);
    expectNear(own.angle, 10 - 4 * Math.PI, 1e-6);
  });
});
