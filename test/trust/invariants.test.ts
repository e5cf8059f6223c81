import { box } from "scree2d";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { assertInvariants } from "../../checks/invariants.ts";
import { broadPhaseOf, modelOf } from "../../checks/probe.ts";
import { PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { addJumble } from "../../scenes/jumble.ts";
import { addMedley } from "../../scenes/medley.ts";
import { BACKENDS, makeWorld } from "../support/worlds.ts";

test.each(BACKENDS)(
  "the tree, pairs, colours and slots stay sound on the %s as bodies come, go and change",
  async (backend) => {
    const world = await makeWorld(backend, { allowSleep: true });
    addMedley(world);
    addJumble(world, 5, 200);
    for (let round = 0; round < 24; round++) {
      for (const body of Array.from(world.bodies)) {
        if (body.id % 41 === round) body.destroy();
        else if (body.id % 43 === round) body.type = body.type === "dynamic" ? "static" : "dynamic";
        else if (body.id % 47 === round) body.enabled = !body.enabled;
      }
      for (let i = 0; i < round % 9; i++) world.createBody({ shape: box(1, 1), position: { x: i, y: 3 } });
      if (round === 12) world.restore(await world.save());
      await stepAll(1 + (round % 3), world);
      await expect(assertInvariants(world)).resolves.toBeUndefined();
    }
  },
);

const forPairs = ({ list }, field, value) => {
  for (let i = 0; i < list.count; i++) list.pairs[i * PairField.Stride + field] = value;
};

test.each([
  ["a box sticks out", (broadPhase) => (broadPhase.tree.boxes[0] += 1)],
  [
    "paired twice",
    (broadPhase) => forPairs(broadPhase, PairField.ColliderA, 0) ?? forPairs(broadPhase, PairField.ColliderB, 1),
  ],
  ["holds a body twice", (broadPhase) => forPairs(broadPhase, PairField.Color, 0)],
  ["free and in use", (_, model) => model.bodies.freeSlots.push(0)],
])("damage is found: %s", async (message, damage) => {
  const world = await makeWorld("cpu");
  for (let y = 0; y < 3; y++) world.createBody({ shape: box(1, 1), position: { x: 0, y } });
  world.step();
  damage(broadPhaseOf(world), modelOf(world));
  await expect(assertInvariants(world)).rejects.toThrow(message);
});
