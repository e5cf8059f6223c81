// Each behaviour is set beside plain water in the same scene.

import { box, chain, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { addDam, cornersOf, tankOf } from "../../scenes/tanks.ts";
import { at, makeWater, pointsOf } from "../support/particles.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const spread = (points, axis) =>
  Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

describe.each(BACKENDS)("behaviours on the %s", (backend) => {
  /** A block 0.9 m square, after it has been dropped on a floor. */
  async function drop(options, seconds = 2) {
    const { world, water } = await makeWater(backend, {}, { substeps: 6 });
    world.createBody({ type: "static", shape: box(60, 1), position: at(0, -0.5) });
    const group = water.createGroup({ shape: box(0.9, 0.9), position: at(0, 0.7), ...options });
    const before = pointsOf(water.positions);
    await runFor(world, seconds);
    return { group, before, points: pointsOf(water.positions) };
  }

  /** Where groups are after some time without gravity. */
  async function float(groups, seconds, system = {}) {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, system);
    const made = groups.map((options) => water.createGroup(options));
    await runFor(world, seconds);
    return { water, groups: made, points: pointsOf(water.positions) };
  }

  test("water spreads flat", async () => {
    expect(spread((await drop({ behaviors: ["water"] })).points, "y")).toBeLessThan(0.2);
  });

  test.each(["water", "viscous", "powder", "tensile"])("a pool that is %s comes to rest", async (behavior) => {
    const { world, water } = await makeWater(backend);
    world.createBody({ type: "static", shape: chain(cornersOf({ width: 0.8, height: 9 }), { loop: true }) });
    water.createGroup({ shape: box(0.6, 1.8), position: at(0.39, 1), angle: 0.01, behaviors: [behavior] });
    await runFor(world, 10);
    expect(Math.hypot(...water.velocities) / Math.sqrt(water.count)).toBeLessThan(0.1);
  });

  test("a wall stays, and holds water", async () => {
    const { world, water } = await makeWater(backend);
    const wall = water.createGroup({ shape: box(8, 0.3), behaviors: ["wall"], velocity: at(1, 0) });
    const drip = water.createGroup({ shape: box(0.3, 0.3), position: at(0, 0.5) });
    await runFor(world, 1.5);
    expectNear(wall.center, at(0, 0), 1e-6);
    expect(drip.center.y).toBeGreaterThan(0.1);
  });

  test.each(["spring", "elastic"])("a block that is %s keeps its shape", async (behavior) => {
    const { points } = await drop({ behaviors: [behavior] }, 8);
    expectNear(spread(points, "x"), 0.825, 0.08);
    expectNear(spread(points, "y"), 0.825, 0.08);
  });

  test("a row of springs keeps its length and bends freely, while an elastic one straightens", async () => {
    const spanAfter = async (behaviors) => {
      const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
      const { particles } = water.createGroup({ shape: segment(at(0, 0), at(0.31, 0)), behaviors });
      particles.forEach((particle, i) => (particle.velocity = at(0, 0.1 * ((i - 2) ** 2 - 2))));
      await runFor(world, 0.7);
      return [
        distance(particles[0].position, particles[1].position),
        distance(particles[0].position, particles[4].position),
      ];
    };
    const [water, spring, elastic] = [await spanAfter([]), await spanAfter(["spring"]), await spanAfter(["elastic"])];
    expect(water[0]).toBeGreaterThan(0.2);
    expectNear(spring[0], 0.075, 0.002);
    expect(spring[1]).toBeLessThan(0.22);
    expectNear(elastic[1], 0.3, 0.01);
  });

  test("viscosity evens out a shear", async () => {
    const slipOf = async (behaviors) => {
      const layer = (side) => ({
        shape: box(3, 0.15),
        position: at(0, 0.075 * side),
        velocity: at(side / 2, 0),
        behaviors,
      });
      const { groups } = await float([layer(1), layer(-1)], 0.25, { damping: 0 });
      return groups[0].velocity.x - groups[1].velocity.x;
    };
    expect(await slipOf(["viscous"])).toBeLessThan(0.25 * (await slipOf([])));
  });

  test("powder scatters where it is packed, though it is too thin for water to press", async () => {
    const pair = (behaviors) => float([{ points: [-0.02, 0, 0.02, 0], behaviors }], 0.2);
    expectNear(spread((await pair([])).points, "x"), 0.04, 1e-6);
    expect(spread((await pair(["powder"])).points, "x")).toBeGreaterThan(0.2);
  });

  test("tension pulls a strip into a drop", async () => {
    const aspectOf = async (behaviors) => {
      const { points } = await float([{ shape: box(0.9, 0.3), behaviors }], 3);
      return spread(points, "x") / spread(points, "y");
    };
    expect(await aspectOf([])).toBeGreaterThan(3);
    expectNear(await aspectOf(["tensile", "viscous"]), 1, 0.35);
  });

  test("colours mix, and their sum is kept", async () => {
    const colorsOf = async (behaviors) => {
      const dot = (x, color) => ({ points: [at(x, 0)], behaviors, color });
      return [...(await float([dot(0, 0xfe0000), dot(0.07, 0x0000fe)], 1)).water.colors];
    };
    expect(await colorsOf([])).toEqual([0xfe0000, 0x0000fe]);
    expect(await colorsOf(["colorMixing"])).toEqual([0x7f007f, 0x7f007f]);
  });

  test("a rigid group keeps every distance as it lands on a corner, and comes to rest on the floor", async () => {
    const { points, before, group } = await drop({ rigid: true, angle: 0.5, position: at(0, 1.2) }, 4);
    points.forEach((point, i) => expectNear(distance(point, points[0]), distance(before[i], before[0]), 1e-3));
    expectNear(group.center.y, 0.4125 + 0.05, 0.05);
    expectNear(group.velocity, at(0, 0), 0.05);
  });

  test("a rigid group spins at its own rate", async () => {
    const { groups, points } = await float([{ shape: box(0.9, 0.3), angularVelocity: Math.PI / 2, rigid: true }], 1);
    expectNear(groups[0].angularVelocity, Math.PI / 2, 0.01);
    expectNear(spread(points, "y"), 0.825, 0.01);
  });

  test("a solid group pushes out a particle that is inside it", async () => {
    const strayed = async (solid) => {
      const shell = { shape: circle(0.4), behaviors: ["wall"], solid };
      const { groups } = await float([shell, { points: [0.13, 0.06] }], 1.5);
      return distance(groups[1].center, at(0, 0));
    };
    expect(await strayed(false)).toBeLessThan(0.2);
    expect(await strayed(true)).toBeGreaterThan(0.4);
  });

  test("elastic groups hold together once they are joined", async () => {
    const gapAfter = async (joins) => {
      const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
      const half = (side) => ({
        shape: box(0.3, 0.3),
        position: at(0.15 * side, 0),
        velocity: at(side, 0),
        behaviors: ["elastic"],
      });
      const [left, right] = [water.createGroup(half(-1)), water.createGroup(half(1))];
      if (joins) left.join(right);
      expect([left.count, right.destroyed, water.groups.length]).toEqual(joins ? [32, true, 1] : [16, false, 2]);
      await runFor(world, 1);
      return spread(pointsOf(water.positions), "x");
    };
    expect(await gapAfter(false)).toBeGreaterThan(2);
    expectNear(await gapAfter(true), 0.525, 0.02);
  });

  test("a barrier stops the fastest particles, which pass between those of a mere wall", async () => {
    const passedWith = async (behaviors) => {
      const fence = { points: Array.from({ length: 30 }, (_, i) => at(0, 0.11 * (i - 15))), behaviors };
      const hail = { shape: box(0.6, 0.6), position: at(-0.7, 0), angle: 0.3, velocity: at(18, 1) };
      const { points } = await float([fence, hail], 0.2);
      return points.filter(({ x, y }) => x > 0 && Math.abs(y) < 1.5).length;
    };
    expect(await passedWith(["wall"])).toBeGreaterThan(3);
    expect(await passedWith(["wall", "barrier"])).toBe(0);
  });

  test("a balloon of springy barriers keeps its water as it bursts on a floor without them", async () => {
    const leaksWith = async (behaviors) => {
      const { world, water } = await makeWater(backend);
      world.createBody({ type: "static", shape: box(60, 1), position: at(0, -0.5) });
      const ring = Array.from({ length: 30 }, (_, i) =>
        at(0.5 * Math.cos((i * Math.PI) / 15), 0.5 * Math.sin((i * Math.PI) / 15)),
      );
      const falling = { position: at(0, 1), velocity: at(0, -3) };
      const skin = water.createGroup({ ...falling, points: ring, behaviors });
      const inside = water.createGroup({ ...falling, shape: circle(0.42) });
      await runFor(world, 1.5);
      const outline = skin.particles.map(({ position }) => position);
      const crossings = ({ x, y }) =>
        outline.filter((a, i) => {
          const b = outline[(i + 1) % 30];
          return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
        }).length;
      return inside.particles.filter(({ position }) => crossings(position) % 2 === 0).length;
    };
    expect(await leaksWith(["spring"])).toBeGreaterThan(3);
    expect(await leaksWith(["spring", "barrier"])).toBe(0);
  });

  test("static pressure takes at least a third off what a pool is squeezed by", async () => {
    /** How far Σ (1 - distance / diameter)² over a deep particle's neighbours is above its 0.25 at rest, in the mean. */
    const excessWith = async (behaviors) => {
      const world = await makeWorld(backend);
      const water = await addDam(world, tankOf(0.75, 3.5));
      for (const particle of water.groups[0].particles) particle.behaviors = behaviors;
      await runFor(world, 3);
      const all = pointsOf(water.positions);
      const deep = all.filter(({ x, y }) => x > 0.15 && x < 0.6 && y > 0.15 && y < 1);
      const overlaps = deep.flatMap((a) => all.map((b) => (a === b ? 0 : Math.max(0, 1 - distance(a, b) / 0.1))));
      return overlaps.reduce((sum, overlap) => sum + overlap ** 2, 0) / deep.length - 0.25;
    };
    expect(await excessWith(["staticPressure"])).toBeLessThan((2 / 3) * (await excessWith([])));
  });

  test("a tall jelly that is dropped askew stops wobbling, and stands", async () => {
    const { world, water } = await makeWater(backend);
    world.createBody({ type: "static", shape: box(60, 1), position: at(0, -0.5) });
    const jelly = water.createGroup({ shape: box(1, 2), position: at(0, 1.1), angle: 0.03, behaviors: ["elastic"] });
    await runFor(world, 8);
    expect(Math.max(...water.velocities.map(Math.abs))).toBeLessThan(0.05);
    expect(jelly.center.y).toBeGreaterThan(0.8);
  });

  test("a repulsive particle pushes those of other groups away, and not its own", async () => {
    const dot = (points, behaviors) => ({ points, behaviors });
    const gapOf = async (...groups) => spread((await float(groups, 0.2)).points, "x");
    expectNear(await gapOf(dot([0, 0], []), dot([0.08, 0], [])), 0.08, 1e-6);
    expectNear(await gapOf(dot([0, 0, 0.08, 0], ["repulsive"])), 0.08, 1e-6);
    expect(await gapOf(dot([0, 0], ["repulsive"]), dot([0.08, 0], []))).toBeGreaterThan(0.2);
  });

  test("a reactive particle is tied to the springy ones beside it, once", async () => {
    const strayOf = async (behaviors) => {
      const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
      const jelly = water.createGroup({ shape: box(0.3, 0.3), behaviors: ["elastic"] });
      const drop = water.createParticle({ position: at(0.19, 0), velocity: at(1, 0), behaviors });
      await runFor(world, 0.5);
      expect(drop.behaviors).toEqual(["water"]);
      return distance(drop.position, jelly.center);
    };
    expect(await strayOf([])).toBeGreaterThan(0.6);
    expectNear(await strayOf(["reactive"]), 0.19, 0.01);
  });

  test("a rigid group that is cut splits into pieces that move by themselves", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
    const bar = water.createGroup({ shape: box(1.5, 0.3), rigid: true, label: "bar" });
    expect(bar.split()).toEqual([]);
    for (const x of [-0.45, 0.3]) water.destroyInShape(box(0.15, 1, { center: at(x, 0) }));
    const [right, left] = bar.split();
    expect([bar, right, left].map(({ count }) => count)).toEqual([32, 20, 12]);
    expect(water.groups).toEqual([bar, right, left]);
    expect([left.rigid, left.label, left.particles[0].group]).toEqual([true, "bar", left]);
    right.applyLinearImpulse(at(0, right.mass));
    await runFor(world, 0.5);
    expectNear(right.center, at(0.5625, 0.5), 1e-4);
    expectNear(bar.center, at(-0.075, 0), 1e-4);
  });
});
