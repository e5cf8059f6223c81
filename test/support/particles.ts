import { loadCpuWorld, loadWorld } from "scree2d";
import { createParticleSystem, getParticleSystems } from "scree2d/particles";
import { onTestFinished } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { partnersOf } from "../../cpu-reference/particles/lattice.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import { WorldHandle } from "../../src/world/world.ts";
import { makeWorld, testDevice } from "./worlds.ts";

export const at = (x, y) => ({ x, y });

export const pointsOf = (pairs) =>
  Array.from({ length: pairs.length / 2 }, (_, i) => at(pairs[2 * i], pairs[2 * i + 1]));

/** A world, and in it a system of particles 0.1 m across. */
export async function makeWater(backend, worldOptions = {}, systemOptions = {}) {
  const world = await makeWorld(backend, worldOptions);
  return { world, water: await createParticleSystem(world, { radius: 0.05, ...systemOptions }) };
}

/** A new world from a snapshot, and its first system. */
export async function loadWater(backend, snapshot) {
  const world = await loadWorld(snapshot, { backend, device: backend === "gpu" ? await testDevice() : undefined });
  onTestFinished(() => world.destroy());
  return { world, water: (await getParticleSystems(world))[0] };
}

export const pluginOf = (world) => WorldHandle.registryOf(world, "world").plugins.list[0];

/** What a snapshot of a world holds of its first system: each bond from both its ends, as "id-id", and the depths by id. */
export async function latticeOf(world) {
  const copy = loadCpuWorld(await world.save());
  await getParticleSystems(copy);
  const { store } = pluginOf(copy).population;
  const slots = store.find(() => true);
  const idOf = (slot) => store.get(slot, ParticleField.Id);
  const bonds = slots.flatMap((slot) => partnersOf(store.fluid, slot).map((other) => `${idOf(slot)}-${idOf(other)}`));
  const depths = new Map(slots.map((slot) => [idOf(slot), store.get(slot, ParticleField.Depth)]));
  copy.destroy();
  return { bonds: bonds.sort(), depths };
}

export function momentumOf(water, body) {
  const sum = (axis) =>
    water.particleMass * pointsOf(water.velocities).reduce((total, velocity) => total + velocity[axis], 0) +
    body.mass * body.linearVelocity[axis];
  return at(sum("x"), sum("y"));
}

/** How far a level box lies under the open water of a tank, as a mean over two seconds. */
export async function draughtOf(world, water, body, { width, height }, tankWidth) {
  let sum = 0;
  for (let i = 0; i < 15; i++) {
    await stepAll(8, world);
    const [left, right] = [body.position.x - width / 2 - 0.2, body.position.x + width / 2 + 0.2];
    const beside = pointsOf(water.positions).filter(({ x }) => x < left || x > right);
    const open = Math.max(left, 0) + Math.max(tankWidth - right, 0);
    // The surface is half a spacing above the middle particle of the top row.
    const top = beside.map(({ y }) => y).sort((a, b) => b - a)[Math.round(open / 0.15)] + 0.0375;
    sum += top - (body.position.y - height / 2);
  }
  return sum / 15;
}
