// The WebAssembly memories of all the worlds and particle systems that share this module.

/** Chromium gives a page about 124 memories, and only the garbage collector can take one back. */
const MAX_MEMORIES = 16;
const PAGE_BYTES = 1 << 16;
/** A memory never shrinks, so a spare that is over this many times too large is used only if there is no other choice. */
const MAX_EXCESS = 16;

/** The memories that were made and are not known to be collected, whether in use, spare or dropped with their world. */
let count = 0;
const collection = new FinalizationRegistry<undefined>(() => count--);
/** Released memories, the latest last. Until they are collected, they serve in place of new ones. */
let spares: WeakRef<WebAssembly.Memory>[] = [];
/** The constructor that has thrown. It is not called again, since an engine collects all garbage before it refuses. */
let refuser: unknown;

function takeSpare(maxBytes: number): WebAssembly.Memory | undefined {
  if (spares.length === 0) return undefined;
  spares = spares.filter((spare) => spare.deref());
  const index = spares.findLastIndex((spare) => spare.deref()!.buffer.byteLength <= maxBytes);
  return index < 0 ? undefined : spares.splice(index, 1)[0].deref();
}

const mayCreate = (): boolean => count < MAX_MEMORIES && WebAssembly.Memory !== refuser;

function create(pages: number): WebAssembly.Memory | undefined {
  if (!mayCreate()) return undefined;
  try {
    const memory = new WebAssembly.Memory({ initial: pages });
    collection.register(memory, undefined);
    count++;
    return memory;
  } catch {
    refuser = WebAssembly.Memory;
    return undefined;
  }
}

/** False if `acquireMemory` is sure to give nothing. */
export const mayHaveMemory = (): boolean => spares.length > 0 || mayCreate();

/** A memory of zeros with at least so many bytes, if one is to be had now. Throws if a spare cannot grow to that size. */
export function acquireMemory(bytes: number): WebAssembly.Memory | undefined {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = takeSpare(MAX_EXCESS * bytes) ?? create(pages) ?? takeSpare(Infinity);
  if (memory && memory.buffer.byteLength < bytes) memory.grow(pages - memory.buffer.byteLength / PAGE_BYTES);
  return memory;
}

/** Its former user must not read or write it again. Only its first `usedBytes` may differ from zero. */
export function releaseMemory(memory: WebAssembly.Memory, usedBytes: number): void {
  new Uint8Array(memory.buffer, 0, usedBytes).fill(0);
  // This detaches the buffer, so that a view which is left somewhere cannot reach the next user's data.
  memory.grow(0);
  spares.push(new WeakRef(memory));
}
