// The wait before a program's first frame, most of which is the driver's compiler.

import { mixedPile } from "../scenes/piles.ts";
import { openDevice } from "./devices.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { scree } from "./peers/contender.ts";

/** `createWorld` and a first step of 1,000 bodies, on a new device. A driver that keeps compiled shaders on disk shows less. */
export const startUp: Trial = async () => {
  const { device } = await openDevice(false);
  const start = performance.now();
  const simulation = await scree(device).load({ ...mixedPile(1000), allowSleep: true });
  const stepMs = await timeSteps(simulation, 1);
  const startUpMs = performance.now() - start;
  simulation.destroy();
  device.destroy();
  return { stepMs, figures: { startUpMs } };
};
