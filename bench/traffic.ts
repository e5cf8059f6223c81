// What the host sends, fetches and holds when a program touches a part of a large world, or all of it at once.

import { circle, type Shape } from "scree2d";
import { createHorde, HORDE_OPTIONS, WAVE } from "../scenes/horde.ts";
import { mixedPile } from "../scenes/piles.ts";
import { EMPTY } from "../scenes/scene.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { median, percentile } from "./statistics.ts";

const BODIES = 100_000;
/** The horde is measured once it has closed in, from before its first shock wave until the dead of that are replaced. */
const HORDE_STEPS = { from: WAVE.period - 120, to: WAVE.period + 120 };

/** x and y of each point of a grid, 1 m apart. */
const gridOf = (count: number): Float32Array =>
  Float32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? Math.floor(i / 2000) : (i / 2) % 1000));

/** The testbed's game, playing by itself. `hostMs` is the time in `advance`, which runs all of the game's own code. */
export function horde(count: number): Trial {
  return async (contender, meter, onProgress) => {
    const simulation = await contender.load(EMPTY, HORDE_OPTIONS);
    const world = simulation.world!;
    const game = await createHorde(world, count);
    const playFrame = async () => {
      const { uploadedBytes, readBytes, dispatches } = meter!;
      const [{ kills }, start] = [game, performance.now()];
      world.advance(1 / 60);
      const hostMs = performance.now() - start;
      await simulation.finish();
      const frameMs = performance.now() - start;
      // Read-backs arrive between frames.
      await new Promise((resolve) => setTimeout(resolve, 1));
      onProgress(world.stepCount / HORDE_STEPS.to);
      return {
        hostMs,
        frameMs,
        kills: game.kills - kills,
        uploaded: meter!.uploadedBytes - uploadedBytes,
        read: meter!.readBytes - readBytes,
        dispatches: meter!.dispatches - dispatches,
      };
    };
    while (world.stepCount < HORDE_STEPS.from) await playFrame();
    const frames: Awaited<ReturnType<typeof playFrame>>[] = [];
    while (world.stepCount < HORDE_STEPS.to) frames.push(await playFrame());
    simulation.destroy();

    const all = (key: keyof (typeof frames)[0]): number[] => frames.map((frame) => frame[key]);
    const perStep = (key: keyof (typeof frames)[0]): number =>
      all(key).reduce((sum, value) => sum + value) / (HORDE_STEPS.to - HORDE_STEPS.from);
    return {
      stepMs: perStep("frameMs"),
      figures: {
        hostMs: median(all("hostMs")),
        hostMs95: percentile(all("hostMs"), 0.95),
        uploadedBytes: perStep("uploaded"),
        mostUploadedBytes: Math.max(...all("uploaded")),
        readBytes: perStep("read"),
        mostReadBytes: Math.max(...all("read")),
        dispatches: median(all("dispatches")),
        kills: perStep("kills"),
      },
    };
  };
}

/** The bytes mapped to read one body of a pile of 100,000, and to read them all. */
export const readOne: Trial = async (contender, meter) => {
  const simulation = await contender.load(mixedPile(BODIES), { readBack: false });
  const world = simulation.world!;
  const stepMs = await timeSteps(simulation, 4);
  const bytesOf = async (read: () => Promise<void>): Promise<number> => {
    world.step();
    await simulation.finish();
    const before = meter!.readBytes;
    await read();
    return meter!.readBytes - before;
  };
  const readBytes = await bytesOf(() => world.read([world.bodyAt(BODIES / 2)!]));
  const syncBytes = await bytesOf(() => world.sync());
  simulation.destroy();
  return { stepMs, figures: { readBytes, syncBytes } };
};

/** The bytes a body that each write to a batch of 100,000 uploads, with the step that follows it. */
export const batchUploads: Trial = async (contender, meter) => {
  const simulation = await contender.load(EMPTY, { readBack: false });
  const positions = gridOf(BODIES);
  const batch = simulation.world!.createBodies({ positions, shape: circle(0.25) });
  const [vectors, numbers] = [2, 1].map((width) => new Float32Array(width * BODIES).fill(0.01));
  const stepMs = await timeSteps(simulation, 4);
  const writes = {
    positions: () => batch.setTransforms(positions),
    transforms: () => batch.setTransforms(positions, numbers),
    linearVelocities: () => batch.setVelocities(vectors),
    angularVelocities: () => batch.setVelocities(undefined, numbers),
    bothVelocities: () => batch.setVelocities(vectors, numbers),
    forces: () => batch.applyForces(vectors),
    impulses: () => batch.applyLinearImpulses(vectors),
  };
  const figures: Record<string, number> = {};
  for (const [name, write] of Object.entries(writes)) {
    const before = meter!.uploadedBytes;
    write();
    await timeSteps(simulation, 1);
    figures[name] = (meter!.uploadedBytes - before) / BODIES;
  }
  simulation.destroy();
  return { stepMs, figures };
};

/** What a million bodies of as many sizes take beyond a million of one size, in the heap and in typed arrays, MB. */
export const scaleMemory =
  (shape: Shape): Trial =>
  async (contender) => {
    const { gc } = globalThis;
    if (!gc) throw new Error("Run Node with --expose-gc.");
    const count = 1_000_000;
    const positions = gridOf(count);
    const usage = async (): Promise<NodeJS.MemoryUsage> => {
      // A collection frees the memory of typed arrays a little later.
      for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 50, gc()));
      return process.memoryUsage();
    };
    const costOf = async (scales?: Float64Array) => {
      const simulation = await contender.load(EMPTY, {});
      const [before, start] = [await usage(), performance.now()];
      simulation.world!.createBodies({ positions, shape, scales });
      const createMs = performance.now() - start;
      const after = await usage();
      simulation.destroy();
      const [heap, arrays] = (["heapUsed", "arrayBuffers"] as const).map((key) => (after[key] - before[key]) / 1e6);
      return { createMs, heap, arrays };
    };
    const scales = Float64Array.from({ length: count }, (_, i) => 0.5 + i / count);
    const [plain, scaled] = [await costOf(), await costOf(scales)];
    return {
      stepMs: scaled.createMs,
      figures: {
        extraHeapMb: scaled.heap - plain.heap,
        extraArraysMb: scaled.arrays - plain.arrays,
        plainHeapMb: plain.heap,
        plainArraysMb: plain.arrays,
      },
    };
  };
