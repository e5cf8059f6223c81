import { Header } from "./header.ts";

type Numbers = Float64Array | Int32Array | Uint16Array;
type View = new (buffer: ArrayBuffer, offset: number, length: number) => Numbers;

const PAGE_BYTES = 1 << 16;
const MAX_BYTES = 2 ** 31;
/** Each array starts a cache line, and has a little after it for a vector's load to overrun into. */
const spaceFor = ({ byteLength }: Numbers): number => (byteLength + 127) & ~63;

const modules = new Map<string, WebAssembly.Module>();

/**
 * An instance of some hot loops, and the arrays that they share with an engine.
 *
 * The engine grows its arrays as ever, in ordinary buffers. `link` moves those that are new into the memory, and all
 * into a new one when that is full. So no memory grows, and no view is ever detached. Where WebAssembly is forbidden, or
 * memory is refused, there are no loops, and their twins do the work.
 */
export class LinkedArrays<Loops> {
  /** As of the last `link`. */
  loops: Loops | undefined;
  isRefused = false;
  private readonly owners: Record<string, Numbers>[] = [];
  private readonly keys: string[] = [];
  private readonly bound: Numbers[] = [];
  private addresses = new Int32Array(0);
  /** Of the memory, in bytes. */
  private size = 0;
  private used = 0;

  /** `code` is the module, in hex. `onMove` is given each new memory, to write the rest of the header. */
  constructor(
    private readonly code: string,
    private readonly onMove?: (buffer: ArrayBuffer) => void,
  ) {}

  /** The array at `owner[key]` may be replaced in any `link`, so nothing else may hold it. */
  share<Key extends string>(place: number, owner: Record<Key, Numbers>, key: Key): void {
    this.owners[place] = owner;
    this.keys[place] = key;
  }

  /** To be called once a stage has made room in its arrays, and before it takes hold of any. */
  link(): Loops | undefined {
    if (this.isRefused) return undefined;
    for (let place = 0; place < this.owners.length; place++) {
      const array = this.owners[place][this.keys[place]];
      if (array === this.bound[place]) continue;
      if (this.used + spaceFor(array) > this.size) return this.moveAll();
      this.adopt(place);
    }
    return this.loops;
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
  private moveAll(): Loops | undefined {
    const { code, owners } = this;
    const needed = owners.reduce((sum, owner, place) => sum + spaceFor(owner[this.keys[place]]), Header.End);
    this.loops = undefined;
    try {
      if (1.25 * needed > MAX_BYTES) throw new RangeError();
      if (!modules.has(code))
        modules.set(code, new WebAssembly.Module(Uint8Array.from(code.match(/../g)!, (byte) => parseInt(byte, 16))));
      const memory = new WebAssembly.Memory({ initial: Math.ceil(Math.min(2 * needed, MAX_BYTES) / PAGE_BYTES) });
      this.loops = new WebAssembly.Instance(modules.get(code)!, { env: { memory } }).exports as Loops;
      this.addresses = new Int32Array(memory.buffer, Header.Addresses, owners.length);
    } catch {
      this.isRefused = true;
      return undefined;
    }
    this.size = this.addresses.buffer.byteLength;
    this.used = Header.End;
    this.onMove?.(this.addresses.buffer);
    for (let place = 0; place < owners.length; place++) this.adopt(place);
    return this.loops;
  }
}
