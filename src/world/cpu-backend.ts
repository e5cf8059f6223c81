import { CpuEngine } from "../../cpu-reference/engine.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import type { Backend } from "./backend.ts";

/** The CPU engine steps the model in place, so there is nothing to send, fetch or wait for. */
export class CpuBackend implements Backend {
  readonly kind = "cpu";
  readonly gpu = undefined;
  readonly engine = new CpuEngine();

  constructor(private readonly model: Model) {}

  get syncedStep(): number {
    return this.model.stepCount;
  }

  get contactCount(): number {
    return this.engine.coloring.contactCount;
  }

  step(plan: StepPlan): void {
    this.engine.step(this.model, plan);
    this.model.revision++;
  }

  sync(): Promise<void> {
    return Promise.resolve();
  }

  beginFrame(): boolean {
    return true;
  }

  reserve(): void {}
  bodyEdited(): void {}
  colliderEdited(): void {}
  verticesEdited(): void {}
  assertHealthy(): void {}
  endFrame(): void {}
  destroy(): void {}
}
