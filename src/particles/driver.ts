import type { CpuEngine } from "../../cpu-reference/engine.ts";
import { FluidEngine } from "../../cpu-reference/particles/engine.ts";
import { splash } from "../../cpu-reference/particles/forces.ts";
import type { Model } from "../../model/model.ts";
import type { Fluid, FluidPlan, Splash, StepInput } from "../../model/particles/fluid.ts";
import type { Passes, StepSettings } from "../../model/step-plan.ts";
import type { Aabb } from "../geometry/api.ts";
import type { Grid } from "../snapshot/grid.ts";
import type { Frame } from "../snapshot/item.ts";
import type { GpuFrame } from "../world/plugin.ts";
import type { ParticleGpu } from "./api.ts";

/** The tables of a snapshot that a device has a part in. */
export type FluidCopy = Record<"particles" | "bonds" | "freeBonds", Grid>;

/** What steps a fluid. As with a `Backend`, the host writes to the tables and then says what changed. */
export interface Driver {
  readonly gpu: ParticleGpu | undefined;
  /** Its part in the coming step. */
  passesOf(plan: FluidPlan, input: StepInput, settings: StepSettings): Passes;
  splash(splash: Splash): void;
  /** Brings the rows of the particles in a box up to date, and those of the slots that are believed to be there. */
  read(aabb: Aabb, believed: () => number[]): Promise<void> | void;
  /** `fluid.pace` was set. */
  paceEdited(): void;
  /** Throws, changing nothing, if so many slots cannot be held. */
  reserve(particles: number, bondRows: number): void;
  /** `parts` is a set of PUT_ bits. */
  edited(slot: number, parts: number): void;
  /** `amount` was added to one of the four fields of position and velocity. */
  added(slot: number, field: number, amount: number): void;
  /** The row is of a new particle, or has lost a bond to a destroyed one. */
  bondsEdited(row: number): void;
  /** The slots that a device had a particle tied to at the last sync. The host's table may lack them. */
  syncedPartnersOf(slot: number): number[];
  /** Adds what only a device knows to a copy of the tables, and puts its pace in the header. It gives false if the world has stalled since. */
  capture(copy: FluidCopy, header: Frame["header"]): Promise<boolean> | boolean;
  paint(frame: GpuFrame, radius: number, dt: number): void;
  destroy(): void;
}

/** Makes the drivers of one world's systems. */
export interface Drivers {
  create(fluid: Fluid): Driver;
  /** Throws unless a system can hold so many particles and rows of bonds. */
  assertFits(particles: number, bondRows: number): void;
}

/** The CPU engine steps the tables in place, so there is nothing to send. */
export const cpuDrivers = (model: Model, host: CpuEngine): Drivers => ({
  create(fluid) {
    // A rewind may bring a destroyed system back, which then gets a new engine.
    let engine: FluidEngine | undefined;
    return {
      gpu: undefined,
      passesOf: (plan, input, settings) => ({
        afterSolve: () => (engine ??= new FluidEngine(model, host, fluid)).step(plan, input, settings),
      }),
      splash: (given) => splash(fluid, given),
      read() {},
      paceEdited() {},
      capture: () => true,
      reserve() {},
      edited() {},
      added() {},
      bondsEdited() {},
      syncedPartnersOf: () => [],
      paint() {},
      destroy() {
        engine?.destroy();
        engine = undefined;
      },
    };
  },
  assertFits() {},
});
