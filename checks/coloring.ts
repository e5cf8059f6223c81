import assert from "node:assert/strict";
import { box, type World } from "scree2d";
import { ColliderField } from "../model/collider-columns.ts";
import { COLOR_COUNT, OVERFLOW, ON_DYNAMIC_BODY } from "../model/constants.ts";
import { addJumble } from "../scenes/jumble.ts";
import { mixedPile } from "../scenes/piles.ts";
import { populate } from "../scenes/scene.ts";
import { loadedPlank } from "../scenes/stacks.ts";
import { type Check, stepAll, withTwins } from "./check.ts";
import { keyOf, modelOf, type PairProbe, probePairs } from "./probe.ts";

async function contactsOf(world: World): Promise<PairProbe[]> {
  return (await probePairs(world)).filter(({ contact }) => contact);
}

function dynamicBodiesOf(world: World, { colliderA, colliderB }: PairProbe): number[] {
  const { rows } = modelOf(world).colliders;
  return [colliderA, colliderB]
    .filter((slot) => rows[slot * ColliderField.Stride + ColliderField.Flags] & ON_DYNAMIC_BODY)
    .map((slot) => rows[slot * ColliderField.Stride + ColliderField.Body]);
}

/** Returns the share of contacts that are overflow constraints. */
async function assertProperColoring(world: World): Promise<number> {
  const contacts = await contactsOf(world);
  const colored = contacts.filter(({ color }) => color !== OVERFLOW);
  const held = colored.flatMap((pair) => dynamicBodiesOf(world, pair).map((body) => body * COLOR_COUNT + pair.color));
  assert.equal(new Set(held).size, held.length, `${world.backend}: a colour holds a dynamic body twice`);
  assert.equal(contacts.length, world.stats.contacts);
  return 1 - colored.length / contacts.length;
}

export const COLORING_CHECKS: Check[] = [
  {
    name: "colours equal their twins, and none holds a dynamic body twice as types change",
    async run(device) {
      for (const seed of [1, 2, 3]) {
        await withTwins(
          device,
          (world) => addJumble(world, seed, 1000),
          async (gpu, cpu) => {
            await stepAll(1, gpu, cpu);
            const colorsOf = async (world: World) =>
              (await contactsOf(world)).map((pair) => `${keyOf(pair)}: ${pair.color}`).sort();
            assert.deepEqual(await colorsOf(gpu), await colorsOf(cpu));
            for (let step = 0; step < 10; step++) {
              for (const world of [gpu, cpu]) {
                assert.ok((await assertProperColoring(world)) < 0.5);
                for (const body of world.bodies)
                  if (body.id % 50 === step) body.type = body.type === "dynamic" ? "static" : "dynamic";
                await stepAll(1, world);
              }
            }
          },
        );
      }
    },
  },
  {
    name: "a falling pile stays properly coloured, with under 5% of its contacts left over",
    run: (device) =>
      withTwins(
        device,
        (world) => populate(world, mixedPile(900)),
        async (gpu, cpu) => {
          for (let round = 0; round < 6; round++) {
            await stepAll(20, gpu, cpu);
            for (const world of [gpu, cpu]) assert.ok((await assertProperColoring(world)) < 0.05);
          }
        },
      ),
  },
  {
    name: "a hub's new contact with the ground gets the last colour at once",
    run: (device) =>
      withTwins(
        device,
        (world) => populate(world, loadedPlank()),
        async (gpu, cpu) => {
          for (const world of [gpu, cpu]) {
            // For a step the boxes hold all of the plank's colours.
            world.getBody(1)!.destroy();
            await stepAll(1, world);
            world.createBody({ type: "static", shape: box(100, 2), position: { x: 0, y: -1 } });
            await stepAll(1, world);
            await assertProperColoring(world);
            const anchored = (await contactsOf(world)).filter((pair) => dynamicBodiesOf(world, pair).length === 1);
            assert.deepEqual(
              anchored.map(({ color }) => color),
              [COLOR_COUNT - 1],
            );
          }
        },
      ),
  },
];
