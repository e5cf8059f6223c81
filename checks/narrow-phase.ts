import assert from "node:assert/strict";
import { box, polygon, type World } from "scree2d";
import { MAX_VERTICES, SPECULATIVE_DISTANCE } from "../model/constants.ts";
import { addJumble, SHAPE_KINDS } from "../scenes/jumble.ts";
import { seededRandom } from "../scenes/random.ts";
import { populate } from "../scenes/scene.ts";
import { tower } from "../scenes/stacks.ts";
import { assertClose, type Check, stepAll, withTwins } from "./check.ts";
import { type ContactProbe, keyOf, probePairs } from "./probe.ts";

/** Each contact of the last step on the CPU, beside the GPU's. */
async function pairUp(gpu: World, cpu: World): Promise<[string, ContactProbe, ContactProbe][]> {
  const contactsOf = async (world: World) =>
    new Map((await probePairs(world)).flatMap((pair) => (pair.contact ? [[keyOf(pair), pair.contact] as const] : [])));
  const actual = await contactsOf(gpu);
  const expected = await contactsOf(cpu);
  assert.deepEqual([...actual.keys()].sort(), [...expected.keys()].sort());
  return [...expected].map(([key, contact]) => [key, actual.get(key)!, contact]);
}

/** Compares the first step's manifolds. `tolerance` is in metres; normals get ten times as much. */
function compareManifolds(device: GPUDevice, build: (world: World) => void, tolerance: number, atLeast: number) {
  return withTwins(device, build, async (gpu, cpu) => {
    await stepAll(1, gpu, cpu);
    const contacts = await pairUp(gpu, cpu);
    assert.ok(contacts.length >= atLeast, `only ${contacts.length} contacts`);
    for (const [key, actual, expected] of contacts) {
      assert.deepEqual(actual.features, expected.features, `${key} features`);
      assertClose(actual.normal, expected.normal, 10 * tolerance, `${key} normal`);
      assertClose(actual.anchors, expected.anchors, 10 * tolerance, `${key} anchors`);
      assertClose(actual.separations, expected.separations, tolerance, `${key} separations`);
    }
  });
}

export const NARROW_PHASE_CHECKS: Check[] = [
  ...Object.entries(SHAPE_KINDS).map(([kind, make], index) => ({
    name: `manifolds of a ${kind} against every kind of shape equal their twins`,
    run(device: GPUDevice) {
      const build = (world: World): void => {
        const random = seededRandom(index);
        for (const [row, makeOther] of Object.values(SHAPE_KINDS).entries()) {
          for (let i = 0; i < 200; i++) {
            for (const shape of [make(random, random(0.3, 1)), makeOther(random, random(0.3, 1))]) {
              const position = { x: 10 * i + random(-0.8, 0.8), y: 10 * row + random(-0.8, 0.8) };
              world.createBody({ shape, position, angle: random(-Math.PI, Math.PI) });
            }
          }
        }
      };
      return compareManifolds(device, build, 1e-5, 500);
    },
  })),
  {
    name: "manifolds are as precise 100 km from the origin",
    run: (device) => compareManifolds(device, (world) => addJumble(world, 3, 1000, { x: 1e5, y: -1e5 }), 1e-5, 500),
  },
  {
    name: "manifolds of polygons with the most vertices equal their twins",
    run(device) {
      const build = (world: World): void => {
        const random = seededRandom(4);
        const turn = (2 * Math.PI) / MAX_VERTICES;
        const shape = polygon(
          Array.from({ length: MAX_VERTICES }, (_, i) => ({ x: Math.cos(i * turn), y: Math.sin(i * turn) })),
        );
        for (let i = 0; i < 40; i++)
          world.createBody({ shape, position: { x: 1.9 * i, y: random(0, 0.3) }, angle: random(0, 6) });
      };
      return compareManifolds(device, build, 1e-5, 39);
    },
  },
  {
    name: "manifolds of 0.1 m grains all along 1 km of ground equal their twins",
    run(device) {
      const build = (world: World): void => {
        const random = seededRandom(5);
        const kinds = Object.values(SHAPE_KINDS);
        world.createBody({ type: "static", shape: box(1000, 1), position: { x: 0, y: -0.5 } });
        for (let i = 0; i < 999; i++) {
          const position = { x: i - 499, y: 2 * SPECULATIVE_DISTANCE };
          world.createBody({ shape: kinds[i % kinds.length](random, 0.05), position, angle: random(0, 6) });
        }
      };
      return compareManifolds(device, build, 1e-6, 700);
    },
  },
  {
    name: "impulses are carried from step to step as their twins are, also when the step changes",
    run: (device) =>
      withTwins(
        device,
        (world) => {
          // A leaning tower has only one set of impulses that holds it up.
          populate(world, tower(8, 1));
          world.gravity = { x: 0.3, y: -10 };
        },
        async (gpu, cpu) => {
          await stepAll(60, gpu, cpu);
          for (const dt of [1 / 60, 1 / 240, 1 / 60]) {
            for (const world of [gpu, cpu]) world.step(dt);
            await stepAll(0, gpu);
            const contacts = await pairUp(gpu, cpu);
            // The ground bears the weight of all eight boxes. Impulses are kept for a substep of the usual length.
            const weight = (8 * 10) / 60 / 13;
            const [, ...onGround] = contacts.find(([key]) => key === "0-1")!;
            const borne = onGround.map(({ impulses }) => impulses[0] + impulses[1]);
            assertClose(borne, [weight, weight], 0.01 * weight, "load on the ground");
            for (const [key, actual, expected] of contacts)
              assertClose(actual.impulses, expected.impulses, 0.002 * weight, key);
          }
        },
      ),
  },
];
