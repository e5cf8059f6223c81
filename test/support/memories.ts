import { setTimeout as pause } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { WorldHandle } from "../../src/world/world.ts";
import { collectGarbage } from "./garbage.ts";

export const wasmOf = (world) => WorldHandle.registryOf(world, "world").backend.engine.wasm;
export const loopsOf = (world) => wasmOf(world).loops;

/** Has the WebAssembly memories of destroyed and dropped worlds collected, and the engine told of it. */
export async function freeMemories() {
  // What a weak reference has been made to lasts until the end of that turn, and finalizers run in a later one.
  await pause();
  await collectGarbage();
  await pause();
}

/** Until the test ends, no memory can be made. Returns a spy on the constructor. */
export function refuseMemories() {
  const spy = vi.spyOn(WebAssembly, "Memory").mockImplementation(function refuse() {
    throw new RangeError("no memory");
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Returns a list that gets a weak reference to each memory that is made until the test ends. */
export function watchMemories() {
  const { Memory } = WebAssembly;
  const made = [];
  // A spy would keep what it returns.
  WebAssembly.Memory = new Proxy(Memory, {
    construct(_, [descriptor]) {
      const memory = new Memory(descriptor);
      made.push(new WeakRef(memory));
      return memory;
    },
  });
  onTestFinished(() => void (WebAssembly.Memory = Memory));
  return made;
}
