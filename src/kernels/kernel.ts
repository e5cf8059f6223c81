import { boolean, invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import type { KernelRecord } from "./driver.ts";
import { inputBuffer, paramsLike } from "./options.ts";
import type { KernelStore } from "./store.ts";

export class KernelHandle {
  readonly #store: KernelStore;
  readonly #record: KernelRecord;
  readonly #totals: readonly number[];
  readonly #checkParams: ReturnType<typeof paramsLike>;

  /** The store keeps `totals` up to date. */
  constructor(store: KernelStore, record: KernelRecord, totals: readonly number[]) {
    this.#store = store;
    this.#record = record;
    this.#totals = totals;
    this.#checkParams = paramsLike(record.params);
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return !this.#store.has(this.#record);
  }

  get enabled(): boolean {
    return this.#record.isEnabled;
  }

  set enabled(value: boolean) {
    this.#open("enabled").isEnabled = boolean(value, "kernel.enabled");
  }

  get params(): KernelRecord["params"] {
    return this.#record.params;
  }

  set params(value: unknown) {
    const record = this.#open("params");
    record.params = Object.freeze({
      ...record.params,
      ...this.#checkParams(value, "kernel.params"),
    }) as typeof record.params;
  }

  get counters(): Readonly<Record<string, number>> {
    return Object.freeze(Object.fromEntries(this.#record.counters.map((name, i) => [name, this.#totals[i]])));
  }

  setBuffer(name: string, value: unknown): void {
    const record = this.#open("setBuffer");
    if (!Object.hasOwn(record.buffers, name)) throw invalid("setBuffer: name", name, "a key of the kernel's buffers");
    const buffer = inputBuffer(value, "setBuffer: buffer", record.buffers[name].type);
    this.#store.driver.checkBuffer(buffer.data, "setBuffer: buffer");
    record.buffers = { ...record.buffers, [name]: buffer };
  }

  destroy(): void {
    if (!this.destroyed) this.#store.destroy(this.#open("destroy"));
  }

  #open(member: string): KernelRecord {
    if (this.destroyed)
      throw new ScreeError("destroyed", `kernel.${member}: the kernel is destroyed. Create a new one.`);
    this.#store.world.assertOpen(`kernel.${member}`);
    return this.#record;
  }
}
