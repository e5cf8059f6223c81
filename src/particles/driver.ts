import { FluidEngine } from "../../cpu-reference/particles/engine.ts";
import type { Fluid, FluidPlan } from "../../cpu-reference/particles/fluid.ts";
import type { Grid } from "../snapshot/container.ts";
import type { GpuFrame } from "../world/addon.ts";
import type { CpuBackend } from "../world/cpu-backend.ts";
import type { Registry } from "../world/registry.ts";
import type { ParticleGpu } from "./api.ts";

/** What steps a fluid. As with a `Backend`, the host writes to the tables and then says what changed. */
export interface Driver {
  readonly gpu: ParticleGpu | undefined;
  /** For the coming step. With none, the particles stand still. */
  plan: FluidPlan | undefined;
  /** Throws, changing nothing, if so many slots cannot be held. */
  reserve(particles: number, bondRows: number): void;
  /** `parts` is a set of PUT_ bits. */
  edited(slot: number, parts: number): void;
  /** `amount` was added to one of the four fields of position and velocity. */
  added(slot: number, field: number, amount: number): void;
  bondsEdited(row: number): void;
  /** Adds what only a device knows to a copy of the particles. It gives false if the world has stalled since. */
  capture(particles: Grid): Promise<boolean> | boolean;
  /** Systems push the bodies in turn. This one takes the last. */
  moveToEnd(): void;
  paint(frame: GpuFrame, radius: number, dt: number): void;
  destroy(): void;
}

/** The CPU engine steps the tables in place, so there is nothing to send. */
export class CpuDriver extends FluidEngine implements Driver {
  readonly gpu = undefined;
  private readonly riders: CpuBackend["engine"]["riders"];

  constructor({ model, backend }: Registry, fluid: Fluid) {
    const { engine } = backend as CpuBackend;
    super(model, engine, fluid);
    this.riders = engine.riders;
    this.riders.push(this);
  }

  static assertFits(): void {}

  capture(): boolean {
    return true;
  }

  moveToEnd(): void {
    this.destroy();
    this.riders.push(this);
  }

  destroy(): void {
    this.riders.splice(this.riders.indexOf(this), 1);
  }

  reserve(): void {}
  edited(): void {}
  added(): void {}
  bondsEdited(): void {}
  paint(): void {}
}

export interface DriverClass {
  new (registry: Registry, fluid: Fluid): Driver;
  /** Throws unless a system can hold so many particles and bonds. */
  assertFits(registry: Registry, particles: number, bonds: number): void;
}

/** For the GPU, it loads the kernels and has them compiled. */
export async function driverFor({ backend }: Registry): Promise<DriverClass> {
  if (backend.kind === "cpu") return CpuDriver;
  const { GpuDriver } = await import("./gpu/gpu-driver.ts");
  await GpuDriver.compile(backend);
  return GpuDriver;
}
