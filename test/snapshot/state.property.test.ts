// Every feature that has state joins this test: with edits in FEATURES, and with what it shows in `viewOf`.

import fc from "fast-check";
import {
  box,
  circle,
  createCar,
  createCharacter,
  createComposite,
  getCharacters,
  loadCpuWorld,
  loadWorld,
} from "scree2d";
import { createParticleSystem, getParticleSystems } from "scree2d/particles";
import { expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addMedley, addMedleyParticles, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { EDITS } from "../support/edits.ts";
import { runs } from "../support/properties.ts";
import { addClump, expectRefusal, mend } from "../support/refusal.ts";
import { differenceOf } from "../support/snapshots.ts";
import { at, BACKENDS, makeWorld } from "../support/worlds.ts";

const EVENTS = ["beginContact", "endContact", "sleep", "wake", "jointBreak", "leave"];
const ATTRIBUTES = ["age", "fuse", "hp", "team"];
const TYPES = ["f32", "i32", "u32"];
/** Two steps that are refused span this long, s. */
const REFUSED_TIME = 2.001 / 60;

/** One kernel counts steps and pushes, and the other destroys a body whose fuse has burnt down. */
async function addKernels(world) {
  const [age, fuse] = ["age", "fuse"].map((name) => world.getAttribute(name));
  await world.createKernel({
    attributes: [age, fuse],
    wgsl: `fn each() {
      body.age += 1;
      body.force.x += 0.01 * body.mass * f32(body.age % 3 - 1);
      if body.fuse == 2 { body.destroy = true; }
    }`,
    js({ body }) {
      body.force.x += 0.01 * body.mass * ((++body.age % 3) - 1);
      body.destroy = body.fuse === 2;
    },
  });
  await world.createKernel({
    stage: "afterStep",
    sleeping: true,
    attributes: [fuse],
    wgsl: `fn each() { body.destroy = body.fuse == 1; body.fuse -= select(0, 2, body.fuse > 2); }`,
    js({ body }) {
      body.destroy = body.fuse === 1;
      if (body.fuse > 2) body.fuse -= 2;
    },
  });
}

/** The handles that a program finds in a world that it has loaded. */
const keptOf = (world) => ({ copies: [], heroes: getCharacters(world), batches: [], composites: [] });

/** A world, and the handles that its program keeps. The lists are replaced and never changed, so they are easily put back. */
async function adopt(world, hasKernels) {
  const run = { world, hasKernels, log: [], kept: keptOf(world) };
  for (const name of EVENTS) world.on(name, ({ step }) => run.log.push(`${name} ${step}`));
  await getParticleSystems(world);
  if (hasKernels) await addKernels(world);
  return run;
}

async function start(backend, { size, isSettled, hasKernels, hasParticles }) {
  const world = await makeWorld(backend, { ...MEDLEY_OPTIONS, allowSleep: true });
  addMedley(world);
  // A wall of 128 bricks or more comes to rest, and its last brick keeps it awake.
  const positions = Array.from({ length: size }, (_, i) => {
    const row = Math.floor(i / 25);
    return [-25 + 0.4 * (i % 25) + 0.1 * (row % 2), 30.15 + 0.3 * row];
  });
  world.createBody({ type: "static", shape: box(12, 1), position: at(-20, 29.5) });
  if (size > 0)
    world.createBodies({ positions: positions.flat(), shape: box(0.38, 0.3) }).at(size - 1).allowSleep = false;
  if (isSettled) await stepAll(40, world);
  for (const name of ["age", "fuse"]) world.createAttribute(name, { type: "i32" });
  world.createAttribute("team", { initial: 100 });
  if (hasParticles) await addMedleyParticles(world);
  return adopt(world, hasKernels);
}

const keep = (run, list, handle) => (run.kept = { ...run.kept, [list]: [...run.kept[list], handle] });

/** An edit of one of some live handles, if there is any. */
const onOne = (listOf, edit) => async (run, body, n) => {
  const live = (await listOf(run)).filter(({ destroyed }) => !destroyed);
  if (live.length > 0) await edit(live[n % live.length], n, run);
};
const onKept = (list, edit) => onOne(({ kept }) => kept[list], edit);
const onSystem = (edit) => onOne(({ world }) => getParticleSystems(world), edit);
const onGroup = (edit) =>
  onOne(async ({ world }) => (await getParticleSystems(world)).flatMap(({ groups }) => groups), edit);

const FEATURES = [
  ...EDITS.map((edit) => (run, body, n) => edit(run.world, body, n)),
  ({ world }, body, n) => {
    world.getAttribute("team").destroy();
    world.createAttribute("team", { type: TYPES[n % 3], initial: n % 4 });
  },
  ({ world }, body, n) => world.getAttribute("team").set(n, n % 2 ? [body.index] : undefined),
  ({ world }, body, n) => world.getAttribute("fuse").set(1 + (n % 9), [body.index]),
  (run, body, n) => {
    const car = createCar(run.world, { position: at(n % 2 ? 33 : -24, 0), motor: { speed: -30, maxTorque: 20 } });
    keep(run, "copies", run.world.replicate(car, 2 + (n % 3)));
  },
  onKept("copies", (cars, n) => cars.setMotorSpeeds(Array.from({ length: 2 * cars.count }, (_, i) => (n % 9) - i))),
  onKept("copies", (cars, n) => cars.reset(n % 2 ? [n % cars.count] : undefined)),
  onKept("copies", (cars, n) =>
    cars
      .at(n % cars.count)
      .bodies.at(-1)
      ?.destroy(),
  ),
  onKept("copies", (cars) => cars.destroy()),
  (run, body, n) => keep(run, "heroes", createCharacter(run.world, { position: at((n % 20) - 10, 0.95) })),
  onKept("heroes", (hero, n) => hero.move(at((n % 5) / 10 - 0.2, -0.1))),
  onKept("heroes", (hero, n) => (hero.shape = circle(0.2 + (n % 3) / 10))),
  onKept("heroes", (hero, n) => (n % 2 ? hero : hero.body).destroy()),
  (run, { position: { x, y } }) =>
    keep(run, "batches", run.world.createBodies({ positions: [x, y + 1, x, y + 2], shape: circle(0.2) })),
  onKept("batches", (batch) => batch.destroy()),
  (run, body, n) => {
    const level = createComposite(run.world, { label: `${n}` });
    level.add(run.world.createBody({ shape: circle(0.2), position: at(n % 9, 7) }));
    keep(run, "composites", level);
  },
  onKept("composites", (level, n) => (n % 2 ? level.destroy() : level.translate(at(0, 1)))),
  async ({ world }, body, n) =>
    (await createParticleSystem(world, { radius: 0.12 })).createGroup({ shape: box(0.6, 0.6), position: at(n % 9, 1) }),
  onSystem((water, n) => {
    const behaviors = [[], ["elastic"], ["spring", "reactive"]][n % 3];
    water.createGroup({ shape: box(0.5, 0.5), position: at(10, 1 + (n % 4)), behaviors, lifetime: 0.1 + (n % 7) });
  }),
  onSystem((water, n) => water.count > 0 && water.particleAt(n % water.count).destroy()),
  onSystem((water) => water.destroy()),
  onGroup((group) => group.applyForce(at(group.mass, 0))),
  onGroup((group) => group.destroy()),
  onSystem(({ groups }) => groups.length > 1 && groups.at(-1).join(groups.at(-2))),
];

/** All that a program sees of a run but for ids, which a restore does not give again. */
async function viewOf({ world, kept, log }) {
  const liveOnes = (list, show) => Promise.all(kept[list].map((handle) => !handle.destroyed && show(handle)));
  const indices = [...world.bodies].map(({ index }) => index);
  return {
    step: world.stepCount,
    simulated: world.stats.simulatedBodies,
    events: log.splice(0),
    bodies: [...world.bodies].map(({ index, label, space, awake, position: { x, y }, joints }) =>
      [index, label, space, awake, x, y, joints.length].join(),
    ),
    attributes: await Promise.all(
      ATTRIBUTES.map(async (name) => (await world.getAttribute(name)?.read(indices))?.join()),
    ),
    fields: [...world.fields].map(({ position }) => position),
    copies: await liveOnes("copies", async (cars) => Object.values(await cars.observe()).join(" ")),
    heroes: await liveOnes("heroes", ({ position }) => position),
    composites: await liveOnes("composites", ({ label, bodies }) => [label, bodies.map(({ index }) => index)]),
    particles: (await getParticleSystems(world)).map(({ positions, groups }) => [
      positions.join(),
      groups.map(({ count }) => count),
    ]),
    checksum: world.checksum(),
  };
}

/** Saves a world, and checks that the snapshot opens with nothing lost. */
async function saveAndOpen(world) {
  const snapshot = await world.save();
  const copy = loadCpuWorld(snapshot);
  await getParticleSystems(copy);
  expect(copy.stats.bodies).toBe(world.stats.bodies);
  if (world.backend === "cpu") expect(differenceOf(copy.saveSync(), snapshot)).toBeUndefined();
  copy.destroy();
  return snapshot;
}

async function act(run, [kind, n]) {
  const bodies = [...run.world.bodies];
  if (kind === "step") await stepAll(1 + (n % 12), run.world);
  else if (bodies.length > 0) await FEATURES[kind](run, bodies[n % bodies.length], n);
}

/** A save hears of all that the device has done, and reads every body. A read may drop digits beyond the device's. */
async function settle(world) {
  await world.sync();
  world.checksum();
}

/** Goes astray, and comes back by `takeBack`. */
async function stray(run, detour, takeBack) {
  const { kept } = run;
  const log = [...run.log];
  for (const action of detour) await act(run, action);
  takeBack();
  Object.assign(run, { kept, log });
}

/** Each does the part of a break that the unbroken twin shares, and then the break if `isBroken`. It returns the run that goes on. */
const BREAKS = {
  async restore(run, isBroken, detour) {
    const { world } = run;
    await settle(world);
    if (!isBroken) return run;
    const snapshot = await saveAndOpen(world);
    await stray(run, detour, () => world.restore(snapshot));
    return run;
  },
  async rewind(run, isBroken, detour) {
    const { world } = run;
    if (world.backend === "gpu") return BREAKS.restore(run, isBroken, detour);
    const mark = isBroken && world.checkpoint();
    if (mark) await stray(run, detour, () => world.rewind(mark));
    return run;
  },
  async load(run, isBroken) {
    const { world, hasKernels, log } = run;
    await settle(world);
    if (!isBroken) return Object.assign(run, { kept: keptOf(world) });
    const next = await loadWorld(await saveAndOpen(world), { backend: world.backend, device: world.device });
    onTestFinished(() => next.destroy());
    world.destroy();
    const adopted = await adopt(next, hasKernels);
    adopted.log.push(...log);
    return adopted;
  },
  async refuse(run, isBroken) {
    const { world } = run;
    const clump = addClump(world, at(-35, 30));
    // A lifetime runs on the host, so on the GPU it can end before the step is known to be refused.
    for (const water of world.backend === "gpu" ? await getParticleSystems(world) : [])
      for (const drop of water.queryAabb(world.bounds)) if (drop.lifetime < REFUSED_TIME) drop.destroy();
    if (!isBroken) return (clump.destroy(), await settle(world), run);
    await expectRefusal(world, 2);
    await saveAndOpen(world);
    await mend(world, clump);
    return run;
  },
};

async function play(backend, scene, actions, isBroken) {
  let run = await start(backend, scene);
  const views = [];
  for (const action of [...actions, ["step", 11]]) {
    const [kind, detour] = action;
    if (kind in BREAKS) run = await BREAKS[kind](run, isBroken, detour);
    else await act(run, action);
    if (kind === "step") views.push(await viewOf(run));
  }
  await saveAndOpen(run.world);
  run.world.destroy();
  return views;
}

const edit = fc.oneof(
  { arbitrary: fc.tuple(fc.nat(FEATURES.length - 1), fc.nat(999)), weight: 3 },
  { arbitrary: fc.tuple(fc.constant("step"), fc.nat(999)), weight: 1 },
);
const aBreak = fc.tuple(
  fc.constantFrom("restore", "restore", "rewind", "rewind", "load", "refuse"),
  fc.array(edit, { maxLength: 10, size: "max" }),
);
const scene = fc.record({
  size: fc.nat(450),
  isSettled: fc.boolean(),
  hasKernels: fc.boolean(),
  hasParticles: fc.boolean(),
});
const actions = fc.array(fc.oneof({ arbitrary: edit, weight: 6 }, { arbitrary: aBreak, weight: 1 }), {
  maxLength: 60,
  size: "max",
});

const indexOf = (name) => EDITS.findIndex((change) => String(change).includes(name));
const plain = { size: 0, isSettled: true, hasKernels: false, hasParticles: false };
/** A field that no step has seen wakes nothing as it goes; and particles that are yet to go up are shifted as others are. */
const examples = [
  [
    plain,
    [
      [indexOf("createField"), 160],
      ["restore", []],
      [indexOf("world.fields"), 0],
    ],
  ],
  [
    { ...plain, isSettled: false, hasParticles: true },
    [
      ["restore", []],
      [indexOf("shiftOrigin"), 0],
    ],
  ],
];

test.each(BACKENDS)(
  "on the %s, a run with saves, loads, rewinds and refusals is its unbroken twin",
  async (backend) => {
    await fc.assert(
      fc.asyncProperty(fc.noBias(scene), fc.noBias(actions), async (given, list) => {
        expect(await play(backend, given, list, true)).toEqual(await play(backend, given, list, false));
      }),
      { ...runs(backend === "cpu" ? 32 : 8), examples },
    );
  },
);
