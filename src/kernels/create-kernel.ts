// The entry to the kernels' code, which a world loads for its first kernel.

import type { Registry } from "../world/registry.ts";
import { CpuKernels } from "./cpu-driver.ts";
import type { KernelRecord } from "./driver.ts";
import type { KernelHandle } from "./kernel.ts";
import { bodyKernelOptions, contactKernelOptions, contactStage, distinct } from "./options.ts";
import { KernelStore } from "./store.ts";

/** Plugins' ids count from 1, and kernels' sources from here. */
const FIRST_SOURCE = 2 ** 31;

const stores = new WeakMap<Registry, Promise<KernelStore>>();

async function equip(registry: Registry): Promise<KernelStore> {
  const { backend } = registry;
  const driver =
    backend.kind === "cpu"
      ? new CpuKernels(registry, backend.engine)
      : new (await backend.loadKernelDriver()).GpuKernels(registry, backend);
  return (registry.kernels = new KernelStore(registry, driver));
}

/** `serial` counts the world's calls, since kernels run in the order of those and not of their compilation. */
export async function createKernel(
  registry: Registry,
  method: "createKernel" | "createContactKernel",
  settings: unknown,
  serial: number,
): Promise<KernelHandle> {
  const name = `${method}: options`;
  const { attributes } = registry;
  registry.assertAlive(method);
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
    if (!stores.has(registry)) stores.set(registry, equip(registry));
    const store = await stores.get(registry)!;
    registry.assertAlive(method);
    for (const [key, { data }] of Object.entries(kernel.buffers))
      store.driver.checkBuffer(data, `${name}.buffers.${key}`);
    await store.driver.add(kernel, name);
    registry.assertAlive(method);
    return store.add(kernel);
  } catch (error) {
    for (const column of kernel.attributes) attributes.countUser(column, -1);
    throw error;
  }
}
