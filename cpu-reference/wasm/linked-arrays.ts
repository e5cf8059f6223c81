import { Header } from "./header.ts";
import { acquireMemory, mayHaveMemory, releaseMemory } from "./memories.ts";

type Numbers = Float64Array | Int32Array | Uint16Array;
type View = new (buffer: ArrayBuffer, offset: number, length: number) => Numbers;

const MAX_BYTES = 2 ** 31;
/** Each array starts a cache line, and has a little after it for a vector's load to overrun into. */
const spaceFor = ({ byteLength }: Numbers): number => (byteLength + 127) & ~63;

const modules = new Map<string, WebAssembly.Module>();
/** A page reports each try as a violation of its Content Security Policy, so there is only one. */
let isForbidden = false;

function compile(code: string): WebAssembly.Module | undefined {
  try {
    if (!isForbidden && !modules.has(code))
      modules.set(code, new WebAssembly.Module(Uint8Array.from(code.match(/../g)!, (byte) => parseInt(byte, 16))));
  } catch {
    isForbidden = true;
  }
  return modules.get(code);
}

/**
 * An instance of some hot loops, and the arrays that they share with an engine.
 *
 * The engine grows its arrays as ever, in ordinary buffers. `link` moves those that are new into the memory. When that is
 * full, all move out, and back in once it has grown. Where WebAssembly is forbidden, or while no memory is to be had,
 * there are no loops, and their twins do the work.
 */
export class LinkedArrays<Loops> {
  /** As of the last `link`. */
  loops: Loops | undefined;
  /** Set once these arrays are known to fit in no memory. */
  isRefused = false;
  private readonly owners: Record<string, Numbers>[] = [];
  private readonly keys: string[] = [];
  private bound: Numbers[] = [];
  private memory: WebAssembly.Memory | undefined;
  private addresses = new Int32Array(0);
  /** Of the memory, in bytes. */
  private size = 0;
  private used = 0;

  /** `code` is the module, in hex. `onMove` is given the buffer that the header is to be in, while the former can still be read. */
  constructor(
    private readonly code: string,
    private readonly onMove?: (buffer: ArrayBuffer) => void,
  ) {}

  /** The array at `owner[key]` may be replaced in any `link`, which spoils the former one. So nothing else may hold it. */
  share<Key extends string>(place: number, owner: Record<Key, Numbers>, key: Key): void {
    this.owners[place] = owner;
    this.keys[place] = key;
  }

  /** To be called once a stage has made room in its arrays, and before it takes hold of any. */
  link(): Loops | undefined {
    if (!this.memory) return this.moveIn();
    for (let place = 0; place < this.owners.length; place++) {
      const array = this.owners[place][this.keys[place]];
      if (array === this.bound[place]) continue;
      if (this.used + spaceFor(array) > this.size) {
        this.release();
        return this.moveIn();
      }
      this.adopt(place);
    }
    return this.loops;
  }

  /** Gives up the memory. The arrays move to ordinary buffers, and those from the place `firstEmptied` on are emptied. */
  release(firstEmptied = Infinity): void {
    const { memory, owners, keys } = this;
    owners.forEach((owner, place) => {
      const array = owner[keys[place]];
      if (place >= firstEmptied) owner[keys[place]] = array.slice(0, 0);
      else if (array === this.bound[place]) owner[keys[place]] = array.slice();
    });
    if (!memory) return;
    this.onMove?.(new ArrayBuffer(Header.NarrowPhaseScratch));
    this.loops = this.memory = undefined;
    this.bound = [];
    this.addresses = new Int32Array(0);
    releaseMemory(memory, this.used);
  }

  private adopt(place: number): void {
    const array = this.owners[place][this.keys[place]];
    const moved = new (array.constructor as View)(this.addresses.buffer, this.used, array.length);
    moved.set(array);
    this.owners[place][this.keys[place]] = this.bound[place] = moved;
    this.addresses[place] = this.used;
    this.used += spaceFor(array);
  }

  /** Pages that are never touched cost nothing, so a memory has room for its arrays to grow. */
  private moveIn(): Loops | undefined {
    const { owners } = this;
    const module = this.isRefused ? undefined : compile(this.code);
    if (!module || !mayHaveMemory()) return undefined;
    const needed = owners.reduce((sum, owner, place) => sum + spaceFor(owner[this.keys[place]]), Header.End);
    let memory;
    try {
      if (1.25 * needed > MAX_BYTES) throw new RangeError();
      memory = acquireMemory(Math.min(2 * needed, MAX_BYTES));
      if (memory) this.loops = new WebAssembly.Instance(module, { env: { memory } }).exports as Loops;
    } catch {
      this.isRefused = true;
    }
    if (!memory || !this.loops) return undefined;
    this.memory = memory;
    this.addresses = new Int32Array(memory.buffer, Header.Addresses, owners.length);
    this.size = memory.buffer.byteLength;
    this.used = Header.End;
    this.onMove?.(memory.buffer);
    for (let place = 0; place < owners.length; place++) this.adopt(place);
    return this.loops;
  }
}
