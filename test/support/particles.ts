import { createParticleSystem } from "scree2d/particles";
import { makeWorld } from "./worlds.ts";

export const at = (x, y) => ({ x, y });

export const pointsOf = (pairs) =>
  Array.from({ length: pairs.length / 2 }, (_, i) => at(pairs[2 * i], pairs[2 * i + 1]));

/** A world, and in it a system of particles 0.1 m across. */
export async function makeWater(backend, worldOptions = {}, systemOptions = {}) {
  const world = await makeWorld(backend, worldOptions);
  return { world, water: await createParticleSystem(world, { radius: 0.05, ...systemOptions }) };
}

export function momentumOf(water, body) {
  const sum = (axis) =>
    water.particleMass * pointsOf(water.velocities).reduce((total, velocity) => total + velocity[axis], 0) +
    body.mass * body.linearVelocity[axis];
  return at(sum("x"), sum("y"));
}
