import { box, circle, createWorld } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { expect, test } from "vitest";
import { Meter } from "../../bench/meter.ts";
import { stepAll } from "../../checks/check.ts";
import { addGround } from "../support/events.ts";
import { collectGarbage } from "../support/garbage.ts";
import { BACKENDS, newDevice } from "../support/worlds.ts";

async function hostBytes() {
  for (let i = 0; i < 3; i++) await collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

test.each(BACKENDS)("100,000 steps of creating and destroying hold memory flat on the %s", async (backend) => {
  const meter = backend === "gpu" ? new Meter(await newDevice()) : undefined;
  const world = await createWorld({ backend, device: meter?.device, substeps: 1, trackContacts: true });
  const ground = addGround(world);
  const water = await createParticleSystem(world, { radius: 0.1, substeps: 1 });
  const bodies = [];
  let open = 0;
  world.on("beginContact", () => open++);
  world.on("endContact", () => open--);
  water.on("contact", () => {});
  world.on("beforeStep", ({ step }) => {
    const position = { x: (step * 7) % 23, y: 0.6 };
    const body = world.createBody({ shape: step % 2 ? box(1, 1) : circle(0.5), position, label: `body ${step}` });
    body.on("hit", () => {});
    if (step % 3 === 0) world.createJoint({ type: "rope", bodyA: ground, bodyB: body });
    water.createGroup({
      points: [0, 0, 0.15, 0],
      position: { x: -position.x - 5, y: 0.1 },
      behaviors: ["spring"],
      lifetime: 0.2,
    });
    if (bodies.push(body) > 20) bodies.shift().destroy();
  });

  const samples = [];
  for (let round = 0; round < 10; round++) {
    for (let i = 0; i < 200; i++) await stepAll(50, world);
    samples.push({ host: await hostBytes(), device: meter?.liveBytes ?? 0 });
  }
  // A leak of one small object a step would be 4 MB.
  expect(samples[9].host - samples[1].host).toBeLessThan(1e6);
  expect(samples[9].device).toBeLessThanOrEqual(1.05 * samples[1].device);
  expect(open).toBeLessThan(40);
  world.destroy();
  meter?.device.destroy();
});
