import { box, capsule, circle, createCharacter, createCpuWorld, polygon, segment, tileShapes } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld } from "../support/worlds.ts";

const UP = at(0, 1);
/** Of the default shape's origin, when it stands. */
const STANDING = 0.9;
const block = (world, x, y, width, height, options) =>
  world.createBody({ type: "static", position: at(x, y), shape: box(width, height), ...options });
const standAt = (world, x, y, options) => createCharacter(world, { position: at(x, y + STANDING + 0.004), ...options });

/** Plays frames with a gravity of 25, and returns the result of each move. */
async function play(world, hero, frames, speed = 0, rise = 0) {
  const results = [];
  while (results.length < frames) {
    rise -= 25 / 60;
    results.push(hero.move(at(speed / 60, rise / 60)));
    if (results.at(-1).grounded) rise = 0;
    await stepAll(1, world);
  }
  return results;
}

function ramp(world, degrees) {
  const top = 4 * Math.tan((degrees * Math.PI) / 180);
  return world.createBody({ type: "static", shape: polygon([at(1, 0), at(5, 0), at(5, top)]) });
}

describe.each(BACKENDS)("a character on the %s", (backend) => {
  test("lands, stops at a wall and slides down it, and its body is where it is", async () => {
    const world = await makeWorld(backend);
    const [ground, wall] = [addGround(world), block(world, 1.5, 5, 1, 10)];
    const hero = createCharacter(world, { position: at(0, 3) });
    const results = await play(world, hero, 30, 8);
    expectNear(hero.position, at(0.7, STANDING), 0.005);
    expect(hero.body.position).toEqual(hero.position);
    const sliding = results[10];
    expect(sliding).toMatchObject({ grounded: false, ground: undefined, hits: [{ body: wall, normal: { x: -1 } }] });
    expectNear(sliding.moved, at(0, (-11 * 25) / 3600), 1e-9);
    expect(results.at(-1)).toMatchObject({ grounded: true, ground, normal: { y: 1 } });
    expectNear(results.at(-1).hits.find(({ body }) => body === ground).point, at(0.7, 0), 0.005);
  });

  test("rides a lift, a ferry, a seesaw, a conveyor and a motor's platform", async () => {
    const world = await makeWorld(backend);
    const deck = (x, options) => block(world, x, -0.25, 4, 0.5, { type: "kinematic", ...options });
    const decks = [
      deck(0, { linearVelocity: at(0, 3), oneWay: UP }),
      deck(20, { linearVelocity: at(2, -4) }),
      deck(40, { angularVelocity: 0.5 }),
      deck(60),
      deck(80, { type: "dynamic" }),
      deck(100, { type: "static", surfaceSpeed: -1.5 }),
    ];
    world.createJoint({ type: "prismatic", bodyB: decks[4], axis: UP, motor: { speed: 2, maxForce: 1000 } });
    world.on("beforeStep", ({ step }) => decks[3].moveTo(at(60 + Math.sin(step / 10), -0.25 + step / 30)));
    const heroes = decks.map(({ position }) => standAt(world, position.x + 1, 0));
    for (let frame = 0; frame < 60; frame++) {
      heroes.forEach((hero, i) => expect(hero.move(at(0, -0.01)).ground, `${i} in frame ${frame}`).toBe(decks[i]));
      await stepAll(1, world);
    }
    const footOf = (i) => decks[i].toLocalPoint(at(heroes[i].position.x, heroes[i].position.y - 0.6));
    for (const i of [0, 1, 3, 4]) expectNear(footOf(i), at(1, 0.554), 0.01);
    expectNear(footOf(2), at(1, 0.554), 0.16);
    expectNear(footOf(2).y, 0.554, 0.005);
    expectNear(footOf(5), at(1 - 1.5, 0.554), 0.01);
    expectNear(decks[4].linearVelocity.y, 2, 0.02);
  });

  test("pushes a crate at its own pace, and is stopped by one whose friction is more than its force", async () => {
    const world = await makeWorld(backend);
    addGround(world, { friction: 0.3 });
    const crates = [1, 50].map((density, i) =>
      addCrate(world, { position: at(20 * i + 1, 0.5), density, friction: 0.3 }),
    );
    const heroes = [0, 20].map((x) => standAt(world, x, 0, { pushForce: 100 }));
    for (let frame = 0; frame < 90; frame++) {
      for (const hero of heroes) hero.move(at(2 / 60, -0.01));
      await stepAll(1, world);
    }
    expectNear(heroes[0].position.x, 3, 0.15);
    expectNear(crates[0].position, at(heroes[0].position.x + 0.8, 0.5), 0.05);
    expectNear(crates[1].position.x, 21, 0.01);
    expectNear(heroes[1].position.x, 20.2, 0.01);
  });

  test("trips a sensor that it crosses within one move, and bears a crate on its head", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const log = record(block(world, 3, 1, 0.05, 2, { sensor: true }), "beginContact", "endContact");
    const hero = standAt(world, 0, 0, { shape: box(0.6, 1.8) });
    expectNear(hero.move(at(6, 0)).moved.x, 6, 1e-9);
    const crate = addCrate(world, { position: at(6, 3) });
    await play(world, hero, 40);
    expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
    expect(log[0].bodyB).toBe(hero.body);
    expectNear(crate.position, at(6, 2.304), 0.01);
    expectNear(hero.position, at(6, STANDING), 0.005);
  });
});

describe("a character", () => {
  test.each([
    [30, true],
    [45, true],
    [55, false],
    [80, false],
  ])("climbs a slope of %d°: %s", async (degrees, climbs) => {
    const world = await makeWorld("cpu");
    addGround(world);
    ramp(world, degrees);
    const hero = standAt(world, 0, 0);
    const last = (await play(world, hero, 60, 3)).at(-1);
    const angle = (degrees * Math.PI) / 180;
    const foot = climbs ? at(3, 2 * Math.tan(angle) + 0.3 / Math.cos(angle)) : at(1 - 0.3 * Math.tan(angle / 2), 0.3);
    expectNear(hero.position, at(foot.x, foot.y + 0.6), 0.01);
    expectNear(last.normal, climbs ? at(-Math.sin(angle), Math.cos(angle)) : UP, 1e-6);
  });

  test("slides down a steep slope, and jumping does not take it up", async () => {
    const world = await makeWorld("cpu");
    addGround(world);
    ramp(world, 65);
    const hero = standAt(world, 3, 6);
    await play(world, hero, 120, 1);
    expectNear(hero.position.y, STANDING, 0.005);
    await play(world, hero, 90, 8, 9);
    expectNear(hero.position.y, STANDING, 0.005);
  });

  describe.each([
    ["capsule", capsule(at(0, -0.5), at(0, 0.5), 0.4)],
    ["box", box(0.8, 1.8)],
  ])("shaped as a %s", (_, shape) => {
    test.each([0.1, 3, 30])("takes a step of its stepHeight at %d m/s, and none that is higher", async (speed) => {
      for (const [height, climbs] of [
        [0.35, true],
        [0.37, false],
      ]) {
        const world = await makeWorld("cpu");
        addGround(world);
        block(world, 50.5, height / 2, 100, height);
        const hero = standAt(world, 0, 0, { shape, stepHeight: 0.35 });
        await play(world, hero, Math.ceil(60 / speed), speed);
        expectNear(hero.position.y, STANDING + (climbs ? height : 0), 0.005);
        expectNear(hero.position.x, climbs ? 1 : 0.1, 0.01);
      }
    });

    test("walks up and down narrow stairs, and does not follow a cliff down", async () => {
      const world = await makeWorld("cpu");
      addGround(world);
      for (let i = 0; i < 8; i++) block(world, 3 + 0.125 * i, 0.25 * i + 0.125, 4 - 0.25 * i, 0.25);
      const hero = standAt(world, 0, 0, { shape });
      const results = [...(await play(world, hero, 60, 4)), ...(await play(world, hero, 60, -4))];
      expect(results.filter(({ grounded }) => !grounded)).toEqual([]);
      expectNear(hero.position, at(0, STANDING), 0.02);
      await play(world, hero, 60, 4);
      while (hero.move(at(0.1, 0)).grounded);
      expect(hero.position.y).toBeGreaterThan(2 + STANDING - 0.15);
    });

    test("jumps up through one-way tiles, is not lifted by a short jump, and drops through one level at a run", async () => {
      const world = await makeWorld("cpu");
      addGround(world);
      for (const y of [1.5, 2.5]) for (let x = -10; x < 30; x++) block(world, x, y - 0.1, 1, 0.2, { oneWay: UP });
      const hero = standAt(world, 0, 0, { shape });
      const heightAfter = async (...frames) => (await play(world, hero, ...frames), hero.position.y - STANDING);
      expectNear(await heightAfter(60, 4, Math.sqrt(2 * 25 * 1.5)), 0, 0.005);
      expectNear(await heightAfter(60, 4, Math.sqrt(2 * 25 * 2.8)), 2.5, 0.005);
      hero.dropThrough();
      expectNear(await heightAfter(40, 8), 1.5, 0.005);
      hero.dropThrough();
      expectNear(await heightAfter(40, 0), 0, 0.005);
      expectNear(hero.position.x, 8 + (8 * 40) / 60, 1e-6);
    });

    test("frees itself by the shortest way, from between tiles and from deep inside them", async () => {
      const world = await makeWorld("cpu");
      for (let x = -6; x <= 6; x++) for (let y = 0; y < 12; y++) block(world, x, -0.5 - y, 1, 1);
      for (const depth of [0.1, 0.7, 3.2]) {
        const hero = standAt(world, 0.12, -depth, { shape });
        expect(hero.move(at(0, 0)).grounded).toBe(true);
        expectNear(hero.position.y, STANDING, 0.01);
        expectNear(hero.position.x, 0.12, 0.5);
        hero.destroy();
      }
    });
  });

  test("crouches with its feet in place, and has no room to stand under a low roof", async () => {
    const world = await makeWorld("cpu");
    addGround(world);
    block(world, 4, 2, 4, 2);
    const hero = standAt(world, 0, 0);
    const [tall, low] = [hero.shape, circle(0.45)];
    await play(world, hero, 60, 4);
    expectNear(hero.position.x, 1.7, 0.005);
    hero.shape = low;
    expectNear(hero.position.y, 0.45, 0.005);
    await play(world, hero, 30, 4);
    expect([hero.fits(tall), hero.fits(low)]).toEqual([false, true]);
    await play(world, hero, 45, 4);
    expect(hero.fits(tall)).toBe(true);
    hero.shape = tall;
    expectNear(hero.position, at(6.7, STANDING), 0.01);
  });

  test("is pushed by a moving wall, cannot pass a thin one in a long move, and heeds its filter", async () => {
    const world = await makeWorld("cpu");
    addGround(world);
    block(world, -1, 1, 0.5, 2, { type: "kinematic", linearVelocity: at(2, 0) });
    block(world, 10, 1, 1, 2, { filter: { category: 2 } });
    world.createBody({ type: "static", shape: segment(at(20, 0), at(20, 5)) });
    const hero = standAt(world, 0, 0, { filter: { mask: 1 } });
    await play(world, hero, 61);
    expectNear(hero.position.x, 1.55, 0.005);
    hero.move(at(500, -1));
    expectNear(hero.position, at(19.7, STANDING), 0.005);
  });

  test("with no up, slides along a slanted wall as the projection says", () => {
    const world = createCpuWorld();
    world.createBody({ type: "static", shape: box(100, 2), angle: Math.PI / 3 });
    const normal = at(-Math.sin(Math.PI / 3), 0.5);
    const hero = createCharacter(world, { position: at(1.304 * normal.x, 1.304 * normal.y), up: at(0, 0) });
    const { moved, grounded } = hero.move(at(2, 0));
    expectNear(moved, at(0.5, Math.sin(Math.PI / 3)), 1e-6);
    expect(grounded).toBe(false);
  });

  test("runs through a corridor of tiles that it just fits", () => {
    const world = createCpuWorld();
    const tiles = [...Array(20).fill(1), ...Array(20).fill(0), ...Array(20).fill(1)];
    const shapeOf = () => polygon([at(-0.5, -0.5), at(0.5, -0.5), at(0.5, 0.5), at(-0.5, 0.5)], { radius: 1e-9 });
    world.createBody({ type: "static", shapes: tileShapes({ columns: 20, rows: 3, tileSize: 1, tiles, shapeOf }) });
    const hero = createCharacter(world, { position: at(1, 1.5), shape: box(0.6, 0.995) });
    for (let frame = 0; frame < 100; frame++) hero.move(at(0.13, -0.01));
    expectNear(hero.position, at(14, 1.5), 0.003);
  });

  test("is drawn between its last two places", () => {
    const world = createCpuWorld();
    const hero = createCharacter(world);
    world.on("beforeStep", () => hero.move(at(1, 0)));
    world.advance(2.25 / 60);
    expect(hero.position).toEqual(at(2, 0));
    expectNear(world.transforms[4 * hero.body.index], 1.25, 1e-6);
  });

  test("refuses bad input, and goes with its body", () => {
    const world = createCpuWorld();
    expectScreeError(() => createCharacter(world, { maxSlope: 45 }), "invalid-argument", /maxSlope is 45/);
    expectScreeError(() => createCharacter(world, { stepheight: 1 }), "unknown-option", /stepHeight/);
    expect(world.stats.bodies).toBe(0);
    const hero = createCharacter(world);
    expectScreeError(() => hero.move(at(NaN, 0)), "invalid-argument", /displacement.x/);
    world.clear();
    world.step();
    expect(hero.destroyed).toBe(true);
    expectScreeError(() => hero.move(at(0, 0)), "destroyed", /character/);
  });
});
