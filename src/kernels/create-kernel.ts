// The entry to the kernels' code, which a world loads for its first kernel.

import { CpuKernels } from "./cpu-driver.ts";
import type { KernelRecord } from "./driver.ts";
import type { KernelHost } from "./host.ts";
import type { KernelHandle } from "./kernel.ts";
import { bodyKernelOptions, contactKernelOptions, contactStage, distinct } from "./options.ts";
import { KernelStore } from "./store.ts";

/** Plugins' ids count from 1, and kernels' sources from here. */
const FIRST_SOURCE = 2 ** 31;

const stores = new WeakMap<KernelHost, Promise<KernelStore>>();

async function equip(world: KernelHost): Promise<KernelStore> {
  const { backend } = world;
  const driver = backend.kind === "cpu" ? new CpuKernels(world, backend.engine) : await world.loadGpuKernels!();
  return (world.kernels = new KernelStore(world, driver));
}

/** `serial` counts the world's calls, since kernels run in the order of those and not of their compilation. */
export async function createKernel(
  world: KernelHost,
  method: "createKernel" | "createContactKernel",
  settings: unknown,
  serial: number,
): Promise<KernelHandle> {
  const name = `${method}: options`;
  const { attributes } = world;
  world.assertAlive(method);
  const given = (method === "createKernel" ? bodyKernelOptions : contactKernelOptions)(settings, name);
  const kernel: KernelRecord = {
    source: FIRST_SOURCE + serial,
    stage: method === "createKernel" ? (given.stage ?? "beforeStep") : contactStage(given.stage, `${name}.stage`),
    mask: given.mask ?? 0xffffffff,
    sleeping: "sleeping" in given && given.sleeping === true,
    attributes: distinct((value, at) => attributes.columnOf(value, at))(given.attributes ?? [], `${name}.attributes`),
    counters: given.counters ?? [],
    params: given.params ?? Object.freeze({}),
    buffers: given.buffers ?? {},
    wgsl: given.wgsl,
    js: given.js,
    place: 0,
    isEnabled: true,
  };
  for (const column of kernel.attributes) attributes.countUser(column, 1);
  try {
    if (!stores.has(world)) stores.set(world, equip(world));
    const store = await stores.get(world)!;
    world.assertAlive(method);
    for (const [key, { data }] of Object.entries(kernel.buffers))
      store.driver.checkBuffer(data, `${name}.buffers.${key}`);
    await store.driver.add(kernel, name);
    world.assertAlive(method);
    return store.add(kernel);
  } catch (error) {
    for (const column of kernel.attributes) attributes.countUser(column, -1);
    throw error;
  }
}
