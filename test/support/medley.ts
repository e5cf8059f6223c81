import { getParticleSystems } from "scree2d/particles";
import { addMedley, addMedleyParticles, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { makeWorld } from "./worlds.ts";

const EVENTS = ["beginContact", "endContact", "hit", "sleep", "wake", "jointBreak", "leave"];

export async function makeMedley(backend) {
  const world = await makeWorld(backend, { allowSleep: true, ...MEDLEY_OPTIONS });
  addMedley(world);
  return { world, water: await addMedleyParticles(world) };
}

/** Logs all that a world and its particles tell, as text in which handles are their ids. */
export function listen(world, water) {
  const log = [];
  const hear = (name) => (event) => log.push(name + JSON.stringify(event, (key, value) => (key && value?.id) || value));
  for (const name of EVENTS) world.on(name, hear(name));
  for (const name of ["contact", "destroy"]) water?.on(name, hear(name));
  return log;
}

/** All that a program can read of a world's motion. */
export async function stateOf(world) {
  return {
    step: world.stepCount,
    stats: world.stats,
    transforms: [...world.transforms],
    bodies: [...world.bodies].map(({ id, index, position, linearVelocity, angularVelocity, awake, label }) => [
      id,
      index,
      position,
      linearVelocity,
      angularVelocity,
      awake,
      label,
    ]),
    joints: [...world.joints].map(({ id, reactionForce, angle, label }) => [id, reactionForce, angle, label]),
    contacts: world.contacts.map(({ fixtureA, fixtureB, points, touching }) => [
      fixtureA.id,
      fixtureB.id,
      points,
      touching,
    ]),
    particles: (await getParticleSystems(world)).map(({ positions, velocities, colors }) => [
      [...positions],
      [...velocities],
      [...colors],
    ]),
  };
}
