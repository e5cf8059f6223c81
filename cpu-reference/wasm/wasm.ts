// oxlint-disable-next-line typescript/triple-slash-reference -- A declaration of a module cannot be imported.
/// <reference path="./code.d.ts" />

import code from "virtual:hot-loops";
import { withRoom } from "../../model/math/grow.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Counted, Header, Planned, Shared } from "./header.ts";
import type { HotLoops } from "./hot-loops.ts";

type Numbers = Float64Array | Int32Array | Uint16Array;
type View = new (buffer: ArrayBuffer, offset: number, length: number) => Numbers;

const PAGE_BYTES = 1 << 16;
const MAX_BYTES = 2 ** 31;
/** A memory takes gigabytes of address space, so a world has none until so many bodies are awake in it. */
const LEAST_AWAKE = 24;
/** Each array starts a cache line, and has a little after it for a vector's load to overrun into. */
const spaceFor = ({ byteLength }: Numbers): number => (byteLength + 96) & ~63;

let module: WebAssembly.Module | undefined;

/**
 * One world's instance of the hot loops, and the memory that they share with the engine.
 *
 * The engine grows its arrays as ever, in ordinary buffers. `bind` moves those that are new into the memory, and all
 * into a new one when that is full. So no memory grows, and no view is ever detached. Where WebAssembly is forbidden, or
 * memory is refused, there are no loops, and their twins do the work.
 */
export class Wasm {
  /** As of the last `bind`. */
  loops: HotLoops | undefined;
  /** See `Counted`. */
  counts = new Int32Array(0);
  /** See `Shared.Found`. */
  found = new Int32Array(0);
  isRefused = false;
  private readonly owners: Record<string, Numbers>[] = [];
  private readonly keys: string[] = [];
  private readonly bound: Numbers[] = [];
  private addresses = new Int32Array(0);
  private numbers = new Float64Array(0);
  /** Of the memory, in bytes. */
  private size = 0;
  private used = 0;
  private isWanted = false;

  constructor() {
    this.share(Shared.Found, this as Wasm, "found");
  }

  /** The array at `owner[key]` may be replaced in any `bind`, so nothing else may hold it. */
  share<Key extends string>(place: Shared, owner: Record<Key, Numbers>, key: Key): void {
    this.owners[place] = owner;
    this.keys[place] = key;
  }

  begin(plan: StepPlan, awakeCount: number): void {
    this.isWanted ||= awakeCount >= LEAST_AWAKE;
    if (!this.loops && !this.bind()) return;
    const { numbers } = this;
    numbers[Planned.Tick] = plan.tick;
    numbers[Planned.Unit] = plan.unit;
    numbers[Planned.Substep] = plan.substep;
    numbers[Planned.MaxSpeed] = plan.maxSpeed;
    numbers[Planned.MaxSpin] = plan.maxSpin;
    numbers[Planned.MaxPush] = plan.maxPush;
    numbers[Planned.LookAhead] = plan.lookAhead;
    numbers[Planned.StepRate] = plan.stepRate;
    numbers[Planned.WarmStartScale] = plan.warmStartScale;
    numbers[Planned.StartWeight] = plan.startWeight;
    numbers[Planned.EndWeight] = plan.endWeight;
    for (let i = 0; i < 3; i++) {
      const softness = i === 0 ? plan.softness : i === 1 ? plan.anchoredSoftness : plan.jointSoftness;
      numbers[Planned.Softness + 2 * i] = softness.biasRate;
      numbers[Planned.Softness + 2 * i + 1] = softness.massScale;
    }
  }

  /** To be called once a stage has made room in its arrays, and before it takes hold of any. */
  bind(foundCount = 0): HotLoops | undefined {
    if (!this.isWanted || this.isRefused) return undefined;
    this.found = withRoom(this.found, foundCount);
    for (let place = 0; place < Shared.Count; place++) {
      const array = this.owners[place][this.keys[place]];
      if (array === this.bound[place]) continue;
      if (this.used + spaceFor(array) > this.size) return this.moveAll();
      this.adopt(place);
    }
    return this.loops;
  }

  private adopt(place: number): void {
    const array = this.owners[place][this.keys[place]];
    const moved = new (array.constructor as View)(this.numbers.buffer, this.used, array.length);
    moved.set(array);
    this.owners[place][this.keys[place]] = this.bound[place] = moved;
    this.addresses[place] = this.used;
    this.used += spaceFor(array);
  }

  /** Pages that are never touched cost nothing, so a memory has room for its arrays to grow. */
  private moveAll(): HotLoops | undefined {
    const needed = this.owners.reduce((sum, owner, place) => sum + spaceFor(owner[this.keys[place]]), Header.End);
    this.loops = undefined;
    try {
      if (1.25 * needed > MAX_BYTES) throw new RangeError();
      module ??= new WebAssembly.Module(Uint8Array.from(code.match(/../g)!, (byte) => parseInt(byte, 16)));
      const memory = new WebAssembly.Memory({ initial: Math.ceil(Math.min(2 * needed, MAX_BYTES) / PAGE_BYTES) });
      this.loops = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as HotLoops;
      const numbers = new Float64Array(memory.buffer, Header.Numbers, Planned.Count);
      numbers.set(this.numbers);
      this.numbers = numbers;
      this.addresses = new Int32Array(memory.buffer, Header.Addresses, Shared.Count);
      this.counts = new Int32Array(memory.buffer, Header.Counts, Counted.Count);
    } catch {
      this.isRefused = true;
      return undefined;
    }
    this.size = this.numbers.buffer.byteLength;
    this.used = Header.End;
    for (let place = 0; place < Shared.Count; place++) this.adopt(place);
    return this.loops;
  }
}
