import { box, circle, createCharacter } from "scree2d";
import * as geometry from "scree2d/geometry";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { Bounds } from "../../cpu-reference/broad-phase/bounds.ts";
import { seededRandom } from "../../scenes/random.ts";
import { BodyArrival } from "../../src/gpu/body-arrival.ts";
import { at, BACKENDS, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const DISC = circle(0.25);

/** Sleepers on a grid of 2 m, 50 to a row. They are damped so hard that one which is pushed soon sleeps again. */
async function makeDormitory(backend, count) {
  const world = await makeWorld(backend, { allowSleep: true, gravity: NO_GRAVITY, timeStep: 1 / 10 });
  const positions = Array.from({ length: count }, (_, i) => [2 * (i % 50), 2 * Math.floor(i / 50)]).flat();
  return { world, sleepers: world.createBodies({ shape: DISC, positions, awake: false, linearDamping: 20 }) };
}

/** Each body is found where its getters say that it is. Reading a getter decodes a GPU's body, so both orders matter. */
function expectFound(world, bodies, readsFirst = false) {
  if (readsFirst) bodies.forEach(({ position }) => position);
  world.castRay(at(-9, -9), at(-8, -9));
  for (const body of bodies) {
    const [from, to] = [0.3, 0].map((rise) => at(body.position.x, body.position.y + rise));
    const holders = bodies.filter((other) => geometry.containsPoint(DISC, other, to));
    expect(world.queryPoint(to).map((fixture) => fixture.body.id)).toEqual(holders.map(({ id }) => id));
    expect(world.castRayAll(from, to).map((hit) => hit.body.id)).toContain(body.id);
  }
}

describe.each(BACKENDS)("the queries' tree on the %s", (backend) => {
  test("is fitted for the one body that moves, however many sleep, and decodes no sleeper", async () => {
    const { world } = await makeDormitory(backend, 2000);
    const mover = world.createBody({ shape: DISC, position: at(0, -9), linearVelocity: at(9, 0) });
    const hero = createCharacter(world, { position: at(0, -20) });
    const ask = () => {
      const { x, y } = mover.position;
      expect(world.castRay(at(x, y - 1), at(x, y)).body).toBe(mover);
      expect(world.queryAabb({ min: at(-1, -1), max: at(3, 1) })).toHaveLength(2);
      expect(hero.fits(hero.shape)).toBe(true);
    };
    for (let i = 0; i < 2; i++) await stepAll(1, world).then(ask);
    for (let i = 0; i < 3; i++) {
      await stepAll(1, world);
      const spies = [vi.spyOn(Bounds.prototype, "fit"), vi.spyOn(BodyArrival.prototype, "decode")];
      onTestFinished(() => vi.restoreAllMocks());
      ask();
      const [fits, decodes] = spies.map(({ mock }) => mock.calls.length);
      vi.restoreAllMocks();
      // The mover and the character; and for decoding, the two sleepers that are found too.
      expect([1, 2]).toContain(fits);
      expect(decodes).toBeLessThanOrEqual(4);
    }
  });

  test.for([false, true])("follows bodies that wake, move and sleep again unseen (read first: %s)", async (reads) => {
    const { world, sleepers } = await makeDormitory(backend, 20);
    const bodies = Array.from({ length: 20 }, (_, i) => sleepers.at(i));
    // The kernel stirs them, so that the host hears of no edit.
    await world.createKernel({
      wgsl: `fn each() {
        if time.step % 20 == 2 && body.position.x < 9 { body.velocity.y = 40; }
        if time.step % 20 == 5 && body.position.x > 29 { body.position.y += 3; }
      }`,
      js({ body, time }) {
        if (time.step % 20 === 2 && body.position.x < 9) body.velocity.y = 40;
        if (time.step % 20 === 5 && body.position.x > 29) body.position.y += 3;
      },
      sleeping: true,
    });
    expectFound(world, bodies);
    for (let round = 1; round <= 3; round++) {
      await stepAll(round === 1 ? 19 : 20, world);
      expectFound(world, bodies, reads);
      expect(bodies[0].position.y).toBeGreaterThan(round);
      expect(bodies[19].position.y).toBeCloseTo(3 * round, 4);
    }
    expect(world.stats.awakeBodies).toBe(0);
  });

  test("follows any mix of steps, edits, reads, shifts and restores", async () => {
    const { world, sleepers } = await makeDormitory(backend, 12);
    const bodies = Array.from({ length: 12 }, (_, i) => sleepers.at(i));
    const random = seededRandom(1);
    const pick = (list) => list[Math.floor(random(0, list.length))];
    let snapshot = await world.save();
    let mark = backend === "cpu" ? world.checkpoint() : undefined;
    const reads = [];
    const steps = (count) => Array.from({ length: count }, () => world.step());
    const actions = [
      () => steps(1),
      () => steps(16),
      () => world.explode({ position: geometry.add(pick(bodies).position, at(0, -1)), radius: 1.5, impulse: 20 }),
      () => (pick(bodies).linearVelocity = at(0, 30)),
      () => (pick(bodies).awake = false),
      () => (pick(bodies).type = pick(["static", "dynamic"])),
      () => pick(bodies).rotate(0.1, at(0, -9)),
      () => world.shiftOrigin(at(0, 1)),
      () => world.sync(),
      () => void reads.push(world.sync()),
      () => world.read([pick(bodies)]),
      async () => (random() < 0.5 ? (snapshot = await world.save()) : world.restore(snapshot)),
      () => mark && (random() < 0.3 ? (mark = world.checkpoint()) : world.rewind(mark)),
    ];
    for (let i = 0; i < 150; i++) {
      await pick(actions)();
      if (random() < 0.5) expectFound(world, bodies, random() < 0.5);
    }
    await Promise.all(reads);
    expectFound(world, bodies);
  });
});

test("a rewind puts a sleeper back where queries find it, though it slept in both places", async () => {
  const { world, sleepers } = await makeDormitory("cpu", 3);
  const bodies = [0, 1, 2].map((i) => sleepers.at(i));
  world.createBody({ type: "static", shape: box(1, 1), position: at(0, -50) });
  world.step();
  const mark = world.checkpoint();
  Object.assign(bodies[1], { position: at(2, 9), awake: false });
  for (let i = 0; i < 3; i++) await stepAll(1, world).then(() => expectFound(world, bodies));
  world.rewind(mark);
  expect(bodies[1].position).toEqual(at(2, 0));
  expectFound(world, bodies);
});
