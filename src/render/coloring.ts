import type { Attribute } from "../api/attributes.ts";
import { anything, between, invalid, isList } from "../input/checks.ts";
import { options } from "../input/options.ts";
import type { Registry } from "../world/registry.ts";
import type { ColorBy } from "./api.ts";
import type { Heat } from "./painter.ts";

/** An end of a range, and one over its length, must fit an f32. */
const MAX_VALUE = 1e30;
const colorByOptions = options({ source: anything, range: anything });

export function checkColorBy(registry: Registry, value: unknown, name: string): ColorBy {
  const { source, range } = colorByOptions(value, name);
  if (typeof source === "object" && source !== null) registry.attributes.columnOf(source, `${name}.source`);
  else if (source !== "load" && source !== "speed")
    throw invalid(`${name}.source`, source, '"load", "speed" or an attribute');
  if (!isList(range) || range.length !== 2) throw invalid(`${name}.range`, range, "two numbers, as [low, high]");
  const [low, high] = [0, 1].map((i) => between(-MAX_VALUE, MAX_VALUE)(range[i], `${name}.range[${i}]`));
  if (high - low < 1 / MAX_VALUE) throw invalid(`${name}.range[1]`, high, `a number above ${low}`);
  return Object.freeze({ source: source as ColorBy["source"], range: Object.freeze([low, high] as const) });
}

/** What a renderer colours by. While that is load, it has the engine measure loads. */
export class Coloring {
  value: ColorBy | undefined;
  private stopWatching: (() => void) | undefined;

  constructor(private readonly registry: Registry) {}

  set(value: ColorBy | undefined): void {
    const { stopWatching } = this;
    // The new watch starts before the old one ends, so that a change of range keeps the loads.
    this.stopWatching = value?.source === "load" ? this.registry.attributes.watchLoads() : undefined;
    stopWatching?.();
    this.value = value;
  }

  get topSpeed(): number | undefined {
    return this.value?.source === "speed" && this.value.range[0] === 0 ? this.value.range[1] : undefined;
  }

  set topSpeed(speed: number | undefined) {
    if (speed !== undefined) this.set(Object.freeze({ source: "speed", range: Object.freeze([0, speed] as const) }));
    else if (this.topSpeed !== undefined) this.set(undefined);
  }

  get heat(): Heat | undefined {
    if (!this.value) return undefined;
    const { source, range } = this.value;
    const attribute: Attribute | undefined =
      source === "speed" ? undefined : source === "load" ? this.registry.attributes.loads : source;
    return attribute?.destroyed ? undefined : { attribute, low: range[0], perUnit: 1 / (range[1] - range[0]) };
  }
}
