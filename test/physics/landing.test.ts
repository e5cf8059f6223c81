import { box, chain, circle, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { droppedColumn, droppedStack } from "../../scenes/landing.ts";
import { addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, playDrop, runFor } from "../support/worlds.ts";

const row = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("landings on the %s", (backend) => {
  test.for([2, 2.04, 2.08])("the top of ten boxes that fall %f m rebounds at under 2 m/s", async (height) => {
    const { rebound, restsAfter } = await playDrop(backend, droppedStack(10, height), 2);
    expect(rebound).toBeLessThan(2);
    expect(restsAfter).toBeLessThan(1.2);
  });

  test("a 3 kg box that falls 3 m on a 1 kg one rebounds under 0.08 m, at any phase of the step", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const heavies = row(8, (i) => {
      world.createBody({ shape: box(1, 1), position: at(2 * i - 7, 0.5) });
      return world.createBody({ shape: box(1, 1), position: at(2 * i - 7, 4.5 + i / 60), density: 3 });
    });
    await stepAll(48, world);
    for (let step = 0; step < 30; step++) {
      await stepAll(1, world);
      for (const { position } of heavies) expectNear(position.y, 1.5, 0.08);
    }
  });

  test("a column 40 deep lands dead, and packs without overlap", async () => {
    const landings = [];
    for (const seed of [1, 2, 3]) landings.push(await playDrop(backend, droppedColumn(40, seed), 3));
    for (const { packing, restsAfter } of landings) {
      expect(packing).toBeLessThan(0.83);
      expect(restsAfter).toBeLessThan(2.5);
    }
    // One landing's rebound is chaotic, and varies by 0.14 m/s from seed to seed.
    expect(landings.reduce((sum, { rebound }) => sum + rebound, 0) / landings.length).toBeLessThan(0.55);
  });

  test.for([1, 5, 20, 200])("bodies that meet a wall at %i m/s stop at its face, at any phase", async (speed) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: box(2, 100), position: at(1.5, 0) });
    const bodies = row(20, (i) =>
      world.createBody({
        shape: i % 2 ? box(1, 1) : circle(0.5),
        position: at((-speed * (3 + i / 20)) / 60, 2 * i - 20),
        linearVelocity: at(speed, 0),
      }),
    );
    await stepAll(12, world);
    for (const body of bodies) {
      expectNear(body.position.x, 0, 0.005);
      expect(body.speed).toBeLessThan(0.02);
    }
  });

  test.for(["chain", "polygon"])("a ball lands on the nearer face of a %s's hollow, at any phase", async (kind) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const tilt = 0.1;
    const outline = [at(2, 2 * Math.tan(tilt)), at(0, 0), at(-2, 2 * Math.tan(tilt))];
    const shape = kind === "chain" ? chain(outline) : polygon([...outline, at(-2, -1), at(2, -1)]);
    world.createBody({ type: "static", shape });
    // The two faces are 0.4 to 3 mm apart along its way, and it moves 6 mm in a substep.
    const offsets = row(120, (i) => (i % 2 ? 1 : -1) * (0.002 + 0.0026 * (Math.floor(i / 2) % 6)));
    const balls = offsets.map((x, i) =>
      world.createBody({
        shape: circle(0.25),
        position: at(x, 0.5 + (5 * i) / (60 * 120)),
        linearVelocity: at(0, -5),
        friction: 0,
        filter: { group: -1 },
      }),
    );
    await stepAll(12, world);
    // It keeps its speed along the first face, and at the corner the part of that along the second.
    const speed = 5 * Math.sin(tilt) * Math.cos(2 * tilt);
    balls.forEach((ball, i) =>
      expectNear(ball.linearVelocity.x, -Math.sign(offsets[i]) * speed * Math.cos(tilt), 0.02),
    );
  });

  test("two boxes that close at 40 m/s overlap by under 3 cm, go on together, and report one hit", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const couples = row(10, (i) => [
      world.createBody({ shape: box(1, 1), position: at(-3 - i / 15, 2 * i), linearVelocity: at(30, 0) }),
      world.createBody({ shape: box(1, 1), position: at(0, 2 * i), linearVelocity: at(-10, 0) }),
    ]);
    const log = record(world, "hit");
    for (let step = 0; step < 10; step++) {
      await stepAll(1, world);
      for (const [left, right] of couples) expect(right.position.x - left.position.x).toBeGreaterThan(0.97);
    }
    for (const body of couples.flat()) expectNear(body.linearVelocity, at(10, 0), 0.02);
    expect(namesOf(log)).toEqual(row(10, () => "hit"));
    for (const { approachSpeed } of log) expectNear(approachSpeed, 40, 1e-3);
  });

  test("a fast ball strikes a sleeping one where their paths meet, and they part at a right angle", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, allowSleep: true });
    const ball = { shape: circle(0.5), restitution: 1, friction: 0 };
    const couples = row(10, (i) => [
      world.createBody({ ...ball, position: at(-3 - i / 20, 30 * i), linearVelocity: at(30, 0) }),
      world.createBody({ ...ball, position: at(0, 30 * i + 0.5), awake: false }),
    ]);
    await stepAll(10, world);
    // The line of centres is then at 30°. A contact made 20 mm early turns it by 0.012 rad, or 0.35 m/s.
    for (const [cue, struck] of couples) {
      expectNear(struck.linearVelocity, at(22.5, 7.5 * Math.sqrt(3)), 0.35);
      expectNear(cue.linearVelocity, at(7.5, -7.5 * Math.sqrt(3)), 0.35);
    }
  });

  test("fast bodies that pass 3 cm clear of each other have no contact", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const movers = row(40, (i) => {
      const shape = i % 2 ? box(1, 1) : circle(0.5);
      world.createBody({ type: i % 4 < 2 ? "static" : "dynamic", shape, position: at(0, 4 * i + 1.03) });
      return world.createBody({ shape, position: at(-3 - i / 50, 4 * i), linearVelocity: at(48, 0) });
    });
    for (let step = 0; step < 8; step++) {
      await stepAll(1, world);
      expect(world.stats.contacts).toBe(0);
    }
    for (const mover of movers) expect(mover.linearVelocity).toEqual(at(48, 0));
  });

  test("boxes that are made 0.1 m into each other rise to a stack, and none is thrown", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const boxes = row(6, (i) => world.createBody({ shape: box(1, 1), position: at(0, 0.4 + 0.9 * i) }));
    for (let step = 0; step < 60; step++) {
      await stepAll(1, world);
      expect(Math.max(...boxes.map(({ linearVelocity }) => linearVelocity.y))).toBeLessThan(0.3);
      expect(boxes[5].position.y).toBeLessThan(5.501);
    }
    await runFor(world, 2);
    expectNear(boxes[5].position.y, 5.5, 0.01);
  });
});
