// Whatever a program passes, the engine does its work or throws a ScreeError.

import fc from "fast-check";
import * as scree from "scree2d";
import * as geometry from "scree2d/geometry";
import * as particles from "scree2d/particles";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { runs } from "../support/properties.ts";
import { BACKENDS, makeWorld } from "../support/worlds.ts";

const { box, circle, chain, createCpuWorld, pathShapes, ScreeError } = scree;
const NUMBERS = [0, -0, 1, -1, 2, 3, 0.5, 0.01, 7, 1e-9, 1e-30, 1e9, -1e9, 1e18, 1e300, NaN, Infinity, -Infinity];
const WORDS = [
  "",
  "static",
  "kinematic",
  "revolute",
  "distance",
  "gear",
  "mouse",
  "weld",
  "pulley",
  "hit",
  "contact",
  "M0 0h1v1",
  "__proto__",
];
const KEYS =
  `type shape position angle linearVelocity angularVelocity mass inertia density friction restitution sensor filter group oneWay
  bodyA bodyB body jointA jointB anchor target spring hertz limit lower upper motor speed maxTorque length ratio radius strength impulse
  min max from to positions points behaviors lifetime rigid solid rows columns links count spacing enabled awake bullet timeScale x y`.split(
    /\s+/,
  );
/** What is not for programs to call, and what would end the run. */
const PASSED_OVER = new Set([
  "constructor",
  "retire",
  "revive",
  "store",
  "assertAlive",
  "record",
  "remains",
  "advance",
]);

function onlyScreeErrors(error) {
  if (!(error instanceof ScreeError)) throw error;
}

function membersOf(object) {
  const names = new Set();
  for (let level = object; level && level !== Object.prototype; level = Object.getPrototypeOf(level))
    for (const name of Object.getOwnPropertyNames(level)) if (!PASSED_OVER.has(name)) names.add(name);
  return [...names];
}

function isSettable(object, name) {
  return (
    object !== null &&
    (Object.getOwnPropertyDescriptor(object, name)?.set !== undefined ||
      isSettable(Object.getPrototypeOf(object), name))
  );
}

async function handlesIn(world) {
  const [bodyA, bodyB, gone] = [0, 1, 2].map((x) => world.createBody({ shape: box(1, 1), position: { x, y: 0 } }));
  const joints = ["revolute", "prismatic", "wheel", "distance", "weld", "motor"].map((type) =>
    world.createJoint({ type, bodyA, bodyB }),
  );
  const water = await particles.createParticleSystem(world, { radius: 0.5, maxCount: 300 });
  gone.destroy();
  return [
    world,
    bodyA,
    bodyB,
    gone,
    bodyA.fixtures[0],
    ...joints,
    water,
    water.createGroup({ shape: box(2, 2), behaviors: ["elastic"] }),
    water.createParticle({ position: { x: 0, y: 5 } }),
    world.createBodies({ positions: [5, 5, 6, 6], shape: circle(0.5) }),
    world.createField({ position: { x: 0, y: 0 }, strength: 1 }),
    scree.createCar(world, { position: { x: 9, y: 0 } }),
  ];
}

test.each(BACKENDS)("calls and writes with arguments of any kind throw only ScreeError on the %s", async (backend) => {
  const strangers = await handlesIn(createCpuWorld());
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random(0, list.length))];
    const world = await makeWorld(backend, { trackContacts: true, allowSleep: true });
    const handles = await handlesIn(world);
    const many = (most, make) => Array.from({ length: Math.floor(random(0, most + 1)) }, make);
    const vector = () => ({ x: pick(NUMBERS), y: pick(NUMBERS) });
    const shape = () =>
      pick([
        circle(0.5),
        box(1, 2),
        chain([
          { x: 0, y: 0 },
          { x: 1, y: 0 },
          { x: 2, y: 1 },
        ]),
      ]);
    const fitting = {
      shape,
      position: vector,
      bodyA: () => handles[1],
      bodyB: () => handles[2],
      type: () => pick(WORDS),
    };
    const valueOf = (depth) =>
      pick([
        () => pick(NUMBERS),
        () => pick(NUMBERS),
        () => pick(NUMBERS),
        vector,
        vector,
        shape,
        () => pick([undefined, null, true, false, 1n, Symbol("s"), () => {}, Object.create(null), new Map()]),
        () => pick(WORDS),
        () => pick(random() < 0.8 ? handles : strangers),
        () => Float32Array.from(many(8, () => pick(NUMBERS))),
        () => many(4, vector),
        () => (depth > 1 ? [] : many(3, () => valueOf(depth + 1))),
        ...Array(4).fill(() =>
          Object.fromEntries(
            many(depth > 1 ? 0 : 3, () => pick(random() < 0.5 ? KEYS : Object.keys(fitting))).map((key) => [
              key,
              fitting[key]?.() ?? valueOf(depth + 1),
            ]),
          ),
        ),
      ])();

    for (let call = 0; call < 150 && !handles[1].destroyed; call++) {
      const target = pick([...handles, world, world, world, scree, scree, geometry]);
      const name = pick(membersOf(target));
      const values = many(4, () => valueOf(0));
      if (target === scree && /^create[^W]/.test(name)) values[0] = world;
      if (["ScreeError", "createWorld"].includes(name) || (/destroy|clear$/.test(name) && random() < 0.9)) continue;
      try {
        if (isSettable(target, name)) target[name] = values[0];
        else if (typeof target[name] === "function") await target[name](...values);
        if (call % 30 === 29) await stepAll(1, world);
      } catch (error) {
        if (!(error instanceof ScreeError)) throw new Error(`${name} threw ${error.stack}`, { cause: values });
      }
    }
    // Whatever it took, it can be saved and loaded, and none of it has made a NaN.
    await world.save().then((snapshot) => {
      expect(scree.loadCpuWorld(snapshot).transforms.every(Number.isFinite)).toBe(true);
    }, onlyScreeErrors);
    world.destroy();
  });
  await fc.assert(property, { ...runs(backend === "cpu" ? 150 : 20), endOnFailure: true });
});

test("path data of any kind gives shapes or a ScreeError", () => {
  const number = fc.constantFrom("0", "1", "-1", ".5", "9", "20", "1e3", "1e-9", "-.7e+1", "1e400", "01", "1.", "");
  const command = fc.tuple(
    fc.constantFrom(..."MmLlHhVvCcSsQqTtAaAaZzRrx".split("")),
    fc.array(number, { maxLength: 8 }),
    fc.constantFrom(" ", ",", "\r\n", ""),
  );
  const path = fc
    .array(command, { maxLength: 6 })
    .map((commands) => `M0 0${commands.map(([letter, numbers, gap]) => letter + numbers.join(gap)).join("")}`);
  const arc = fc
    .array(number, { minLength: 5, maxLength: 5 })
    .map(([a, b, c, d, e]) => `M0 0A${a} ${b} ${c} 1 0 ${d} ${e}`);
  const property = fc.property(fc.oneof(path, arc, fc.string()), fc.boolean(), (data, chains) => {
    try {
      for (const shape of pathShapes(data, { chains }))
        expect(Number.isFinite(shape.area + shape.centroid.x)).toBe(true);
    } catch (error) {
      onlyScreeErrors(error);
    }
  });
  fc.assert(property, runs(3000));
});
