// Puts a real device, sound or faulty, where `createWorld` finds it.

import { createWorld } from "scree2d";
import { expect, onTestFinished, vi } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { expectNear, testDevice } from "./worlds.ts";

/** Has `createWorld` find this device, on an adapter that calls itself hardware. */
export function offer(device, info = { vendor: "Hardware" }) {
  const adapter = { info, limits: device?.limits, requestDevice: () => Promise.resolve(device) };
  vi.stubGlobal("navigator", { gpu: { requestAdapter: () => Promise.resolve(device ? adapter : null) } });
  onTestFinished(() => vi.unstubAllGlobals());
}

export async function expectFallback(reason, message) {
  const world = await createWorld();
  expect([world.backend, world.fallback]).toEqual(["cpu", { reason, message: expect.stringMatching(message) }]);
  const body = world.createBody();
  await stepAll(6, world);
  expectNear(body.linearVelocity.y, -1, 1e-9);
}

/**
 * Offers the tests' shared device, with the dispatches of one shader left out. That is as if the shader were empty, and
 * nothing has to be compiled again.
 */
export async function offerWithout(shader) {
  const device = await testDevice();
  const createEncoder = device.createCommandEncoder.bind(device);
  device.createCommandEncoder = (descriptor) => {
    const encoder = createEncoder(descriptor);
    const beginPass = encoder.beginComputePass.bind(encoder);
    encoder.beginComputePass = (options) => {
      const pass = beginPass(options);
      const [setPipeline, dispatch] = [pass.setPipeline.bind(pass), pass.dispatchWorkgroups.bind(pass)];
      pass.setPipeline = (pipeline) => {
        setPipeline(pipeline);
        pass.dispatchWorkgroups = pipeline.label === shader.name ? () => {} : dispatch;
      };
      return pass;
    };
    return encoder;
  };
  // A fallback destroys the device that it has tried.
  device.destroy = () => {};
  onTestFinished(() => ["createCommandEncoder", "destroy"].forEach((name) => Reflect.deleteProperty(device, name)));
  offer(device);
}
