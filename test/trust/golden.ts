// A program that prints hashes of the CPU engine's state. It runs in any JavaScript engine.

import { createCpuWorld } from "scree2d";
import { addMedley, addMedleyParticles, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { checksumOf } from "../../src/snapshot/checksum.ts";

const world = createCpuWorld(MEDLEY_OPTIONS);
addMedley(world);
const water = await addMedleyParticles(world);
world.getBody(30).scale(1.5, 0.7);
world.getBody(31).rotate(1, { x: 0, y: 1 });

function hashOfState() {
  const vectors = [
    ...[...world.bodies].flatMap((body) => [body.position, body.linearVelocity, { x: body.angle, y: body.inertia }]),
    ...water.groups.flatMap((group) => group.particles.map(({ position }) => position)),
  ];
  return (checksumOf(new Int32Array(Float64Array.from(vectors.flatMap(({ x, y }) => [x, y])).buffer)) >>> 0).toString(
    16,
  );
}

const hashes = [hashOfState()];
for (const steps of [60, 540]) {
  for (let i = 0; i < steps; i++) world.step();
  hashes.push(hashOfState());
}
console.log(hashes.join(" "));
