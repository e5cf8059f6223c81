// oxlint-disable-next-line typescript/triple-slash-reference -- A declaration of a module cannot be imported.
/// <reference path="./code.d.ts" />

import code from "virtual:hot-loops/index";
import { withRoom } from "../../model/math/grow.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Counted, Header, Planned, Shared } from "./header.ts";
import type { HotLoops } from "./hot-loops.ts";
import { LinkedArrays } from "./linked-arrays.ts";

/** A memory takes gigabytes of address space, so a world has none until so many bodies are awake in it. */
const LEAST_AWAKE = 24;

/** One world's instance of the hot loops, and what it tells them of each step. */
export class Wasm extends LinkedArrays<HotLoops> {
  /** See `Counted`. */
  counts = new Int32Array(0);
  /** See `Shared.Found`. */
  found = new Int32Array(0);
  private numbers = new Float64Array(0);
  private isWanted = false;

  constructor() {
    super(code, (buffer) => {
      const numbers = new Float64Array(buffer, Header.Numbers, Planned.Count);
      numbers.set(this.numbers);
      this.numbers = numbers;
      this.counts = new Int32Array(buffer, Header.Counts, Counted.Count);
    });
    this.share(Shared.Found, this as Wasm, "found");
  }

  begin(plan: StepPlan, simulatedCount: number): void {
    this.isWanted ||= simulatedCount >= LEAST_AWAKE;
    if (!this.loops && !(this.isWanted && this.link())) return;
    const { numbers } = this;
    numbers[Planned.Tick] = plan.tick;
    numbers[Planned.Unit] = plan.unit;
    numbers[Planned.Substep] = plan.substep;
    numbers[Planned.SubstepRate] = plan.substepRate;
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
      numbers[Planned.Softness + 3 * i] = softness.biasRate;
      numbers[Planned.Softness + 3 * i + 1] = softness.massScale;
      numbers[Planned.Softness + 3 * i + 2] = softness.compliance;
    }
  }

  /** As `link`, with room for so many to be found. A world with no memory gets one only in `begin`, which writes the plan. */
  bind(foundCount = 0): HotLoops | undefined {
    if (!this.loops) return undefined;
    this.found = withRoom(this.found, foundCount);
    return this.link();
  }
}
