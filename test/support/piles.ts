// Things that are done to a settled pile. Each takes a back end, whether the pile may rest, and a seed; and returns figures.

import { box, circle, createCpuWorld, polygon } from "scree2d";
import { stepAll } from "../../checks/check.ts";
import { bed, GRAINS } from "../../scenes/piles.ts";
import { seededRandom } from "../../scenes/random.ts";
import { populate } from "../../scenes/scene.ts";
import { arc, at, makeWorld, NO_GRAVITY } from "./worlds.ts";

const GAP = 3.6;
const snapshots = new Map();

const sumOf = (items, valueOf) => items.reduce((sum, item) => sum + valueOf(item), 0);
export const meanOf = (items, valueOf = (item) => item) => sumOf(items, valueOf) / items.length;
const meanY = (bodies) => meanOf(bodies, ({ position }) => position.y);
const massOf = (bodies) => sumOf(bodies, ({ mass }) => mass);

function snapshotOf(build, seed) {
  const key = `${build.name} ${seed}`;
  if (snapshots.has(key)) return snapshots.get(key);
  const world = createCpuWorld({ allowSleep: false });
  build(world, seed);
  for (let step = 0; step < 240; step++) world.step();
  snapshots.set(key, world.saveSync());
  world.destroy();
  return snapshots.get(key);
}

/**
 * Opens a pile that has settled, and gives it time to rest. Its last grain may not sleep, so its island stays awake.
 * `run` steps, and does `each` before every sixth step. `shares` has the share of the grains that was simulated at each of those.
 */
export async function openPile(build, backend, allowSleep, seed = 1) {
  const world = await makeWorld(backend, { trackContacts: true });
  world.restore(snapshotOf(build, seed));
  world.allowSleep = allowSleep;
  const bodies = [...world.bodies];
  const grains = bodies.filter(({ type, label }) => type === "dynamic" && !label);
  grains.at(-1).allowSleep = false;
  await stepAll(42, world);
  const shares = [world.stats.simulatedBodies / grains.length];
  async function run(seconds, each) {
    for (let step = 0; step < 60 * seconds; step += 6) {
      each?.(step / 60);
      await stepAll(6, world);
      shares.push(world.stats.simulatedBodies / world.stats.bodies);
    }
  }
  const named = (name) => bodies.find(({ label }) => label === name);
  return { world, grains, named, run, shares };
}

function addBed(world, columns, rows, seed) {
  const scene = bed(columns, rows, GAP, seed);
  populate(world, { ...scene, props: [...scene.props, scene.gate] });
  ["wall", "far wall", "floor", "gate"].forEach((label, i) => (world.getBody(i + 1).label = label));
  for (const id of [3, 4]) for (const fixture of world.getBody(id).fixtures) fixture.reportContacts = true;
}

/** 24 m wide and 2 m deep. */
export const shallowBed = (world, seed) => addBed(world, 80, 10, seed);
/** 45 m wide and 5 m deep. */
const deepBed = (world, seed) => addBed(world, 150, 24, seed);

/** 5 m wide and 12 m deep. Its walls have no friction. */
export const silo = (world, seed) => addBed(world, 16, 60, seed);

/** Drops a row of grains from a height, at 3.5 m/s. */
export function pour(world, random, count, { x, y }) {
  return Array.from({ length: count }, (_, i) =>
    world.createBody({
      shape: GRAINS[Math.floor(random(0, GRAINS.length))],
      position: at(x + 0.32 * (i - (count - 1) / 2) + random(0, 0.03), y),
      linearVelocity: at(0, -3.5),
    }),
  );
}

/** The upward force that a body gives those on it, N. */
export const supportOf = (body) =>
  sumOf(body.contacts, ({ fixtureA, normal, points }) => {
    const lift = sumOf(points, (point) => point.normalImpulse * normal.y + point.tangentImpulse * normal.x);
    return 60 * (fixtureA.body === body ? lift : -lift);
  });

/** Pours 40 grains a second. `load` is what the floor bears in the end, and `weight` that of all the grains, N. */
export async function heap(backend, allowSleep, seed, build = deepBed, seconds = 10) {
  const { world, grains, named, run, shares } = await openPile(build, backend, allowSleep, seed);
  const [random, top, poured] = [seededRandom(seed), 2 * meanY(grains), []];
  await run(seconds, () => poured.push(...pour(world, random, 4, at(0, top + 5))));
  await run(1.5);
  const supports = [];
  await run(1, () => supports.push(supportOf(named("floor")) + supportOf(named("gate"))));
  return {
    height: meanY(poured) - top,
    spread: Math.sqrt(meanOf(poured, ({ position }) => position.x ** 2)),
    load: meanOf(supports),
    weight: 10 * massOf([...grains, ...poured]),
    shares,
  };
}

/** A lid presses on a silo, with a force that grows in 4 s to the grains' weight. Returns the floor's load 2 s later, over what is due. */
export async function pressed(backend, allowSleep, seed) {
  const { world, grains, named, run, shares } = await openPile(silo, backend, allowSleep, seed);
  const top = Math.max(...grains.map(({ position }) => position.y));
  const lid = world.createBody({ shape: box(4.8, 0.5), position: at(0, top + 0.45), allowSleep: false });
  const gain = massOf(grains) / lid.mass;
  await run(6, (time) => time < 4.05 && (lid.gravityScale = 1 + (gain * time) / 4));
  const due = 10 * (massOf(grains) + lid.mass * lid.gravityScale);
  return { load: (supportOf(named("floor")) + supportOf(named("gate"))) / due, shares };
}

export async function hopper(backend, allowSleep, seed) {
  const { world, grains, named, run, shares } = await openPile(deepBed, backend, allowSleep, seed);
  world.bounds = { min: at(-100, -2), max: at(100, 100) };
  named("gate").destroy();
  const countOut = () => grains.filter(({ destroyed }) => destroyed).length;
  await run(2);
  const early = countOut();
  await run(4);
  return { early, late: countOut(), shares };
}

/** The gate is a tray on a spring, between floors that stay. It sinks as heavy boxes land on the grains above it. */
function sprungGate(world, seed) {
  shallowBed(world, seed);
  world.getBody(4).destroy();
  const bodyB = world.createBody({ label: "tray", shape: box(GAP - 0.02, 2), position: at(0, -1), gravityScale: 0 });
  world.createJoint({ type: "prismatic", bodyB, axis: at(0, 1), spring: { hertz: 1.5, dampingRatio: 1 } });
}

/** All the bed's props are one tray on a spring. */
function sprungBed(world, seed) {
  const scene = bed(30, 10, GAP, seed);
  const shapes = [...scene.props, scene.gate].flatMap((prop) => prop.shapes);
  populate(world, { ...scene, props: [{ type: "dynamic", shapes }] });
  const bodyB = Object.assign(world.getBody(1), { label: "tray", gravityScale: 0 });
  world.createJoint({ type: "prismatic", bodyB, axis: at(0, 1), spring: { hertz: 1.5, dampingRatio: 1 } });
}

/** How far a tray and the grains above it sink, m, when a slab is laid on them; and what the slab's weight alone would give. */
export async function tray(backend, allowSleep, seed, isWhole) {
  const { world, grains, named, run, shares } = await openPile(
    isWhole ? sprungBed : sprungGate,
    backend,
    allowSleep,
    seed,
  );
  const above = grains.filter(({ position }) => Math.abs(position.x) < 1);
  const [tray0, grains0] = [named("tray").position.y, meanY(above)];
  const top = Math.max(...above.map(({ position }) => position.y));
  const slab = world.createBody({ shape: box(1.5, 0.3), position: at(0, top + 0.3), density: 30 });
  await run(2);
  return {
    sag: tray0 - named("tray").position.y,
    grainSag: grains0 - meanY(above),
    hooke: (10 * slab.mass) / (named("tray").mass * (2 * Math.PI * 1.5) ** 2),
    shares,
  };
}

function drumOfGrains(world, seed) {
  const shapes = [at(4, 0), at(-4, 0), at(0, 4), at(0, -4)].map((center) =>
    box(center.x ? 1 : 9, center.x ? 9 : 1, { center }),
  );
  const { crowd } = bed(22, 14, GAP, seed);
  const props = [{ type: "kinematic", shapes, position: at(0, 3.5) }];
  populate(world, { props, crowd });
  world.getBody(1).label = "drum";
}

/** A drum turns so slowly that no grain is faster than its sleep threshold. Returns how far the grains go round, rad. */
export async function drum(backend, allowSleep, seed) {
  const { grains, named, run, shares } = await openPile(drumOfGrains, backend, allowSleep, seed);
  const bearing = () =>
    Math.atan2(
      meanOf(grains, ({ position }) => position.x),
      3.5 - meanY(grains),
    );
  const before = bearing();
  named("drum").angularVelocity = 0.005;
  await run(2);
  return { turn: bearing() - before, shares };
}

/** Eleven stones on two static feet, under a bed of grains. */
function buriedArch(world, seed) {
  const scene = bed(44, 18, GAP, seed);
  const [inner, outer] = [1.5, 2.3].map((radius) => arc(radius, 11, 0, Math.PI).map(({ x, y }) => at(x, y + 1)));
  const stones = inner.slice(1).map((_, i) => polygon([inner[i], outer[i], outer[i + 1], inner[i + 1]]));
  populate(world, { ...scene, props: [...scene.props, scene.gate] });
  for (const body of world.bodies) {
    const { x, y } = body.position;
    if (body.type === "dynamic" && Math.hypot(x, Math.max(0, y - 1)) < 2.5) body.destroy();
  }
  for (const x of [-1.9, 1.9])
    world.createBody({ type: "static", label: "foot", shape: box(0.8, 1), position: at(x, 0.5) });
  stones.forEach((shape, i) => world.createBody({ shape, label: i === 5 ? "keystone" : "stone" }));
}

/** How far the keystone has fallen, m, soon after a foot is taken away and in the end; and how far the grains have. */
export async function arch(backend, allowSleep, seed) {
  const { grains, named, run, shares } = await openPile(buriedArch, backend, allowSleep, seed);
  const keystone = named("keystone");
  const [height, grains0] = [keystone.worldCenter.y, meanY(grains)];
  named("foot").destroy();
  await run(0.3);
  const soon = height - keystone.worldCenter.y;
  await run(1.7);
  return { height, soon, fall: height - keystone.worldCenter.y, grainFall: grains0 - meanY(grains), shares };
}

/** A wall creeps at 2 cm/s. Returns how far the grains in its first metre have gone, m, and its deepest overlap with one. */
export async function slowWall(backend, allowSleep, seed) {
  const { grains, named, run, shares } = await openPile(shallowBed, backend, allowSleep, seed);
  const near = grains.filter(({ position }) => position.x < -11.15);
  const meanX = () => meanOf(near, ({ position }) => position.x);
  const before = meanX();
  Object.assign(named("wall"), { type: "kinematic", linearVelocity: at(0.02, 0) });
  await run(3);
  const overlap = -Math.min(
    ...named("wall").contacts.flatMap(({ points }) => points.map(({ separation }) => separation)),
  );
  return { pushed: meanX() - before, overlap, shares };
}

/** With no gravity, a field holds the grains together. It is then taken away. */
function ball(world, seed) {
  world.gravity = NO_GRAVITY;
  populate(world, { props: [], crowd: bed(18, 18, GAP, seed).crowd });
  for (const body of world.bodies) Object.assign(body, { linearDamping: 2, angularDamping: 2 });
  world.createField({ position: at(0, 2.5), strength: 10, falloff: "constant" });
}

/** The same grains as a slab on ice, which bears them but cannot stop them. */
function blockOnIce(world, seed) {
  world.createBody({ type: "static", shape: box(100, 1), position: at(0, -0.5), friction: 0 });
  const positions = Array.from({ length: 300 }, (_, i) => [0.25 * (i % 50) - 6, 0.125 + 0.25 * Math.floor(i / 50)]);
  world.createBodies({ positions: positions.flat(), shape: box(0.25, 0.25), angle: 1e-6 * seed });
}

/** The momentum after a blow from the left, over that of the blow. */
export async function cluster(backend, allowSleep, seed, isOnIce) {
  const { world, grains, run, shares } = await openPile(isOnIce ? blockOnIce : ball, backend, allowSleep, seed);
  for (const field of world.fields) field.destroy();
  if (!isOnIce) for (const body of grains) body.linearDamping = 0;
  const momentumOf = (bodies) => sumOf(bodies, ({ mass, linearVelocity }) => mass * linearVelocity.x);
  const position = isOnIce ? at(-7, 0.3) : at(-3.5, 2.5);
  const shot = world.createBody({ shape: circle(0.3), position, linearVelocity: at(5, 0), density: 3 });
  const before = momentumOf([shot, ...grains]);
  await run(0.5);
  return { kept: momentumOf([shot, ...grains]) / before, given: momentumOf(grains) / before, shares };
}

/** A kernel lifts the grains in a square deep in the bed, with a force that grows from nothing. Returns how far they rise, m. */
export async function lifted(backend, allowSleep, seed) {
  const { world, grains, run, shares } = await openPile(shallowBed, backend, allowSleep, seed);
  const deep = grains.filter(({ position: { x, y } }) => Math.abs(x) < 0.5 && y < 0.8);
  const lift = world.createAttribute("lift");
  await world.createKernel({
    attributes: [lift],
    wgsl: "fn each() { body.force.y += body.lift * body.mass; }",
    js: ({ body }) => void (body.force.y += body.lift * body.mass),
  });
  await run(0.7);
  const before = meanY(deep);
  await run(1, (time) =>
    lift.set(
      120 * time,
      deep.map(({ index }) => index),
    ),
  );
  return { rise: meanY(deep) - before, shares: shares.slice(7) };
}

/** A field that repels goes along the bottom of the bed. Returns how far it moves the grains near its path, m. */
export async function burrowed(backend, allowSleep, seed) {
  const { world, grains, run, shares } = await openPile(shallowBed, backend, allowSleep, seed);
  const near = grains.filter(({ position }) => Math.abs(position.x + 6) < 2);
  const starts = near.map(({ position }) => ({ ...position }));
  const field = world.createField({ position: at(-8, 0.3), radius: 1.2, strength: -150 });
  await run(2, (time) => (field.position = at(2 * time - 8, 0.3)));
  const moved = meanOf([...near.entries()], ([i, { position }]) =>
    Math.hypot(position.x - starts[i].x, position.y - starts[i].y),
  );
  return { moved, shares };
}
