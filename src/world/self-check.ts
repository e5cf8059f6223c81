// A driver can compile the shaders and still compute wrongly. This check shows that before a program depends on it.

import type { Body } from "../api/bodies.ts";
import type { World, WorldOptions } from "../api/world.ts";
import type { Channel } from "../gpu/channel.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { buildsTrees } from "../gpu/tree-check.ts";
import { circle } from "../shapes/builders.ts";
import { addStacks, addTrials, SCENE_OPTIONS, STEPS } from "./self-check-scene.ts";
import { WorldHandle } from "./world.ts";

/** A world with more than 2,048 colliders is solved colour by colour, and sorted in several tiles. */
const FILLERS = 2048;
/** The large world takes so many steps. The second has impulses to start from. */
const COMPARED_STEPS = 2;
/** How far the two worlds' crates may differ in place, m, and in velocity, m/s. A pass that does nothing makes that 0.008 or more. */
const AGREEMENT = 2e-3;
/** A device that has not answered by then counts as wrong, ms. */
const PATIENCE = 30_000;

const channelOf = (world: World): Channel => (WorldHandle.registryOf(world, "world").backend as GpuBackend).channel;

async function playTo(world: World, step: number): Promise<void> {
  while (world.stepCount < step) world.step();
  await world.sync();
}

/** The places and velocities of some bodies after COMPARED_STEPS. */
async function playOpening(world: World, bodies: readonly Body[]): Promise<number[]> {
  await playTo(world, COMPARED_STEPS);
  return bodies.flatMap(({ position, linearVelocity }) => [position.x, position.y, linearVelocity.x, linearVelocity.y]);
}

/** A fault can leave a cycle in the tree or in the table of seams, which a later step would follow for ever. So it goes by stages. */
async function findFault(small: World, large: World): Promise<string | undefined> {
  const { model } = WorldHandle.registryOf(large, "world");
  const channel = channelOf(large);
  const [crates, largeCrates] = [small, large].map(addStacks);
  // It shows a substep that is missing.
  const [flyer, largeFlyer] = [small, large].map((world) => world.createBody({ linearVelocity: { x: 10, y: 0 } }));
  const positions = Float32Array.from({ length: 2 * FILLERS }, (_, i) => (i % 2 ? -9 : i / 2));
  large.createBodies({ type: "static", shape: circle(0.4), positions });
  channel.dispatcher.forecast.spreads = true;
  if (!(await buildsTrees(model, channel))) return "a tree was not built";

  const judge = addTrials(small, crates);
  const firstFault = await playTo(small, 1).then(judge);
  if (firstFault !== undefined) return firstFault;
  // With no colours the stacks would still stand.
  const reading = await channelOf(small).read([]);
  reading?.release();
  if (!reading?.status.colorCounts[0]) return "contacts got no colours";
  const expected = await playOpening(small, [...crates, flyer]);
  const fault = await playTo(small, STEPS).then(judge);
  if (fault !== undefined) return fault;

  const actual = await playOpening(large, [...largeCrates, largeFlyer]);
  const agrees = expected.every((value, i) => Math.abs(value - actual[i]) < AGREEMENT);
  return agrees ? undefined : "stacks of boxes moved differently in a large world";
}

/**
 * Runs two new GPU worlds, and destroys them. A small one plays a scene whose outcome is known. A large one runs the
 * passes of a vast world on the same stacks, and must agree with it. Returns what was wrong, if anything.
 */
export async function selfCheck(create: (options: WorldOptions) => Promise<World>): Promise<string | undefined> {
  const worlds: World[] = [];
  const destroy = (): void => worlds.forEach((world) => world.destroy());
  let timer;
  try {
    while (worlds.length < 2) worlds.push(await create(SCENE_OPTIONS));
    timer = setTimeout(destroy, PATIENCE);
    const channels = worlds.map(channelOf);
    return await findFault(worlds[0], worlds[1]).catch((error: unknown) => {
      if (!channels.some(({ stallError, isShort }) => stallError && !isShort)) throw error;
      return "it found far too many pairs";
    });
  } finally {
    clearTimeout(timer);
    destroy();
  }
}
