import fc from "fast-check";
import {
  box,
  circle,
  createCar,
  createCharacter,
  createComposite,
  createCpuWorld,
  createRagdoll,
  loadCpuWorld,
  loadWorld,
} from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { watchInvariants } from "../../checks/invariants.ts";
import { addMedley, addMedleyParticles, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { seededRandom } from "../../scenes/random.ts";
import { EDITS } from "../support/edits.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { runs } from "../support/properties.ts";
import { differenceOf } from "../support/snapshots.ts";
import { at, BACKENDS, expectScreeError, makeWorld } from "../support/worlds.ts";

const steps = (world, count) => {
  for (let i = 0; i < count; i++) world.step();
};
const bytesOf = (world) => world.saveSync({ userData: true });
const idsOf = (world) =>
  [...world.bodies]
    .map((body) => [body.id, ...body.fixtures.map(({ id }) => id), ...body.joints.map(({ id }) => id)])
    .join(" ");

/** Two players on tiles, who run, shoot tiles away and hang weights that tear off. All its state is in the world. */
function createGame() {
  const world = createCpuWorld({ bounds: { min: at(-30, -6), max: at(30, 40) } });
  const shape = box(1, 1);
  for (let x = -20; x <= 20; x++) {
    world.createBody({ type: "static", shape, position: at(x, -1.5) });
    world.createBody({ type: "static", shape, position: at(x, -0.5), userData: x % 2 ? "soft" : "hard" });
  }
  const heroes = [-3, 3].map((x) => createCharacter(world, { position: at(x, 1) }));
  const counts = { breaks: 0, tiles: 0 };
  world.on("jointBreak", () => counts.breaks++);
  const play = (inputs) => {
    inputs.forEach(({ run, action }, player) => {
      const hero = heroes[player];
      hero.move(at(Math.abs(hero.position.x + run) < 18 ? run : 0, action === 3 ? 1.2 : -0.1));
      const position = at(hero.position.x + 0.7, hero.position.y + 2);
      if (action === 1) {
        const shot = world.createBody({
          shape: circle(0.1),
          position,
          linearVelocity: at(40 * run, -20),
          bullet: true,
          userData: 0,
        });
        shot.on("beginContact", ({ bodyA }) => {
          if (bodyA.userData === "soft" && ++counts.tiles) bodyA.destroy();
          if (!shot.destroyed && ++shot.userData === 2) shot.destroy();
        });
      } else if (action === 2) {
        const bodyB = world.createBody({ shape: box(0.4, 0.4), position, density: 20, label: "weight" });
        world.createJoint({ type: "rope", bodyB, anchorA: at(position.x + 1, position.y), breakForce: 60 });
      }
    });
    const loose = [...world.bodies].filter(({ type }) => type === "dynamic");
    if (loose.length > 14) loose[0].destroy();
    world.step();
  };
  return { world, play, counts };
}

test("two peers with inputs seven frames late agree in every confirmed frame", () => {
  const [FRAMES, DELAY] = [Math.min(runs(1000).numRuns, 5000), 7];
  const random = seededRandom(7);
  const inputs = [0, 1].map(() => {
    let run = 0;
    return Array.from({ length: FRAMES + DELAY }, () => {
      if (random(0, 1) < 0.05) run = Math.round(random(-1, 1)) / 10;
      return { run, action: random(0, 1) < 0.06 ? Math.floor(random(1, 4)) : 0 };
    });
  });
  const stateOf = (world, frame) => [world.checksum(), idsOf(world), frame % 100 === 0 && bytesOf(world)];
  const peers = [0, 1].map((player) => {
    const { world, play } = createGame();
    const [marks, states, guesses, confirmed] = [[], [], [], []];
    let rewinds = 0;
    for (let now = 0; now < FRAMES + DELAY; now++) {
      const known = now - DELAY;
      const theirs = (frame) => (known < 0 ? { run: 0, action: 0 } : inputs[1 - player][Math.min(frame, known)]);
      const isWrong = known >= 0 && JSON.stringify(guesses[known]) !== JSON.stringify(theirs(known));
      if (isWrong && ++rewinds) world.rewind(marks[known % 8]);
      for (let frame = isWrong ? known : now; frame <= now; frame++) {
        marks[frame % 8] = world.checkpoint(marks[frame % 8]);
        const both = [inputs[player][frame], (guesses[frame] = theirs(frame))];
        play(player === 0 ? both : both.reverse());
        states[frame % 8] = stateOf(world, frame);
      }
      if (known >= 0) confirmed.push(states[known % 8]);
    }
    expect(rewinds).toBeGreaterThan(FRAMES / 10);
    return confirmed;
  });

  const { world, play, counts } = createGame();
  let movingFrames = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    play([inputs[0][frame], inputs[1][frame]]);
    if ([...world.bodies].some(({ speed }) => speed > 0)) movingFrames++;
    const state = stateOf(world, frame);
    for (const { [frame]: own } of peers)
      expect([own[0], own[1], own[2] ? differenceOf(own[2], state[2]) : undefined], `frame ${frame}`).toEqual([
        state[0],
        state[1],
        undefined,
      ]);
  }
  expect(counts.breaks).toBeGreaterThan(FRAMES / 100);
  expect(counts.tiles).toBeGreaterThan(5);
  // A frame in which nothing moves has the checksum of the one before.
  expect(movingFrames).toBeGreaterThan(0.9 * FRAMES);
  expect(new Set(peers[0].map(([checksum]) => checksum)).size).toBeGreaterThan(0.99 * movingFrames);
});

/** Each acts on the live body that a number picks. */
const ACTIONS = [
  (world) => steps(world, 1),
  (world) => steps(world, 9),
  (world) => steps(world, 40),
  ...EDITS,
  (world) => world.restore(world.saveSync()),
];

function apply(world, [kind, n]) {
  const bodies = [...world.bodies];
  ACTIONS[kind](world, bodies[n % bodies.length], n);
  // A sleeper's contacts are measured when they are first read, and a checkpoint reads them.
  return world.contacts;
}

function createMedley() {
  const world = createCpuWorld({ ...MEDLEY_OPTIONS, trackContacts: true });
  addMedley(world);
  watchInvariants(world);
  return { world, log: record(world, "beginContact", "endContact", "sleep", "wake", "jointBreak") };
}

test("after any edits and any walk among marks, a world is one that only ever took the path to where it is", () => {
  const edit = fc.tuple(fc.nat(ACTIONS.length - 1), fc.nat(999));
  const action = fc.oneof(
    { arbitrary: edit, weight: 6 },
    { arbitrary: fc.tuple(fc.constantFrom("mark", "reuse", "rewind", "rewind"), fc.nat(9)), weight: 3 },
  );
  fc.assert(
    fc.property(fc.array(action, { minLength: 30, maxLength: 30 }), (actions) => {
      const { world, log } = createMedley();
      const handlesOf = () =>
        [...world.bodies].flatMap((body) => [body, ...body.fixtures, ...body.joints]).concat([...world.fields]);
      const note = (mark, path) => ({ mark, path, bytes: bytesOf(world), handles: handlesOf() });
      const marks = [note(world.checkpoint(), [])];
      const rewindTo = ({ mark, bytes, handles }) => {
        const before = handlesOf();
        world.rewind(mark);
        expect(differenceOf(bytesOf(world), bytes)).toBeUndefined();
        expect(handlesOf().every((handle, i) => handle === handles[i])).toBe(true);
        expect([...before, ...handles].every((handle) => handle.destroyed !== handles.includes(handle))).toBe(true);
      };
      let path = [];
      for (const [kind, n] of actions) {
        const chosen = n % marks.length;
        if (kind === "mark") marks.push(note(world.checkpoint(), path));
        else if (kind === "reuse") marks[chosen] = note(world.checkpoint(marks[chosen].mark), path);
        else if (kind === "rewind") {
          rewindTo(marks[chosen]);
          path = marks[chosen].path;
        } else {
          apply(world, [kind, n]);
          path = [...path, [kind, n]];
        }
      }
      const straight = createMedley();
      for (const one of path) apply(straight.world, one);
      const futures = [{ world, log }, straight].map((run) => {
        const seen = run.world.queryAabb({ min: at(-5, -5), max: at(5, 5) }).map(({ id }) => id);
        const contacts = run.world.contacts.map(({ fixtureA, fixtureB, normal }) => [fixtureA.id, fixtureB.id, normal]);
        run.log.length = 0;
        steps(run.world, 20);
        return [
          seen,
          contacts,
          run.log.map((event) => [event.name, event.step, (event.body ?? event.joint ?? event.bodyB).id]),
          idsOf(run.world),
        ];
      });
      expect(futures[0]).toEqual(futures[1]);
      expect(differenceOf(bytesOf(world), bytesOf(straight.world))).toBeUndefined();
    }),
    runs(25),
  );
});

describe("a rewind", () => {
  test("brings back a destroyed body's handle, user data and handlers, and takes away what came later", () => {
    const world = createCpuWorld();
    addGround(world);
    const data = { hp: 3 };
    const crate = addCrate(world, { position: at(0, 1), userData: data });
    const log = record(crate, "beginContact");
    const stop = crate.on("hit", () => log.push({ name: "hit" }));
    const mark = world.checkpoint();
    stop();
    crate.on("hit", () => log.push({ name: "later" }));
    crate.destroy();
    const ghost = addCrate(world);
    steps(world, 5);
    world.rewind(mark);
    expect([crate.destroyed, ghost.destroyed, world.stepCount, mark.step]).toEqual([false, true, 0, 0]);
    expect(crate.userData).toBe(data);
    expect(world.getBody(crate.id)).toBe(crate);
    steps(world, 30);
    expect(namesOf(log)).toEqual(["beginContact", "hit"]);
    expect(addCrate(world).id).toBe(ghost.id);
  });

  test("to just after a body was destroyed has its end heard again", () => {
    const world = createCpuWorld();
    addGround(world);
    const crate = addCrate(world);
    const log = record(crate, "endContact");
    steps(world, 3);
    crate.destroy();
    const mark = world.checkpoint();
    for (let i = 0; i < 2; i++) {
      steps(world, 3);
      world.rewind(mark);
    }
    expect(log.map(({ step }) => step)).toEqual([4, 4]);
  });

  test("brings back composites, copies, batches and attributes", async () => {
    const world = createCpuWorld();
    const [car, level] = [createCar(world), createComposite(world, { label: "level" })];
    level.add(car);
    const cars = world.replicate(createCar(world), 3);
    const hp = world.createAttribute("hp", { initial: 5 });
    const [{ bodies }, batch] = [level, world.createBodies({ positions: [9, 9], shape: circle(1) })];
    const mark = world.checkpoint();
    const [doll, later] = [createRagdoll(world), world.createBodies({ positions: [5, 5], shape: circle(1) })];
    level.add(doll);
    level.label = "next";
    for (const doomed of [car, cars, batch, hp]) doomed.destroy();
    world.rewind(mark);
    expect([car, cars, hp, doll].map(({ destroyed }) => destroyed)).toEqual([false, false, false, true]);
    expect(level.label).toBe("level");
    expect(level.bodies.map((body, i) => body === bodies[i])).toEqual([true, true, true]);
    expect(cars.at(2).joints).toHaveLength(2);
    expect(await hp.read([batch.at(0).index])).toEqual(Float32Array.of(5));
    // This takes the ids that the later batch had.
    createRagdoll(world);
    const crate = addCrate(world);
    later.destroy();
    expect(crate.destroyed).toBe(false);
  });

  test("brings back particles, their groups and their systems", async () => {
    const world = createCpuWorld(MEDLEY_OPTIONS);
    addMedley(world);
    const water = await addMedleyParticles(world);
    steps(world, 10);
    const [[group], drop] = [water.groups, water.particleAt(3)];
    drop.userData = "drop";
    const mark = world.checkpoint();
    const future = () => (
      water.createParticle({ position: at(0, 9) }),
      steps(world, 10),
      [world.checksum(), bytesOf(world)]
    );
    const first = future();
    for (const doomed of [drop, group, water]) doomed.destroy();
    const later = await createParticleSystem(world, { radius: 0.1 });
    world.rewind(mark);
    expect([drop, group, water, later].map(({ destroyed }) => destroyed)).toEqual([false, false, false, true]);
    expect([drop.userData, water.groups[0] === group]).toEqual(["drop", true]);
    expect(future()).toEqual(first);
  });

  test("to a mark made in a handler removes what was about to leave", () => {
    const world = createCpuWorld({ bounds: { min: at(-1, -1), max: at(1, 1) } });
    const crate = addCrate(world);
    let mark;
    world.on("leave", () => (mark = world.checkpoint()));
    steps(world, 60);
    world.rewind(mark);
    expect([crate.destroyed, world.stats.bodies]).toEqual([true, 0]);
  });

  test("needs a mark of the same CPU world", async () => {
    const mark = createCpuWorld().checkpoint();
    for (const bad of [mark, {}, undefined])
      expectScreeError(() => createCpuWorld().rewind(bad), "invalid-argument", /mark/);
    expectScreeError(() => createCpuWorld().checkpoint(mark), "invalid-argument", /reuse/);
    const world = await makeWorld("gpu");
    expectScreeError(() => world.checkpoint(), "invalid-argument", /on the GPU/);
  });
});

test.each(BACKENDS)(
  "a checksum on the %s follows the state, whatever the ids and whenever the syncs",
  async (backend) => {
    const worlds = [await makeWorld(backend), await makeWorld(backend)];
    for (const world of worlds) addGround(world);
    addCrate(worlds[1]).destroy();
    const crates = worlds.map((world) => addCrate(world, { position: at(0.1, 0.7), angle: 0.3 }));
    await stepAll(20, worlds[0]);
    for (let i = 0; i < 20; i++) await stepAll(1, worlds[1]);
    const checksum = worlds[0].checksum();
    const snapshot = await worlds[0].save();
    const copy = backend === "cpu" ? loadCpuWorld(snapshot) : await loadWorld(snapshot, { device: worlds[0].device });
    expect([worlds[1].checksum(), copy.checksum()]).toEqual([checksum, checksum]);
    copy.destroy();
    crates[0].angularVelocity += 1e-6;
    crates[1].fixtures[0].friction = 0.5;
    expect(new Set([checksum, ...worlds.map((world) => world.checksum())]).size).toBe(3);
  },
);
