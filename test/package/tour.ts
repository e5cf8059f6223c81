// Uses a little of everything, through the public names alone.

import { createWorld, loadWorld } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import { addMedley, addMedleyParticles, MEDLEY_OPTIONS } from "../../scenes/medley.ts";

/** Runs the medley with a kernel, through a snapshot. Returns all that a program could tell of it, as text. */
export async function tour(backend, device) {
  const first = await createWorld({ backend, device, ...MEDLEY_OPTIONS });
  addMedley(first);
  await addMedleyParticles(first);
  const world = await loadWorld(await first.save(), { backend, device });
  first.destroy();
  await getParticleSystems(world);
  const log = [];
  for (const name of ["beginContact", "hit", "sleep"]) world.on(name, (event) => log.push(Object.keys(event)));
  await world.createKernel({
    wgsl: "fn each() { body.force.x += body.mass; }",
    js: ({ body }) => void (body.force.x += body.mass),
  });
  for (let step = 0; step < 40; step++) world.step();
  const snapshot = await world.save();
  const text = JSON.stringify([log, world.stats, world.contacts.length, snapshot.join()]);
  world.destroy();
  return text;
}
