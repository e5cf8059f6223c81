import type { CpuEngine } from "../../cpu-reference/engine.ts";
import { BodyWriter } from "../../cpu-reference/kernels/apply-bodies.ts";
import { ContactView } from "../../cpu-reference/kernels/contacts.ts";
import { JsKernel, type KernelStep } from "../../cpu-reference/kernels/kernel.ts";
import { ReadOnlyWrite } from "../../cpu-reference/kernels/read-only.ts";
import type { KernelSpec, Stage } from "../../model/kernel.ts";
import { subtract } from "../../model/math/vec2.ts";
import { LeaverField, ReportField, Reports } from "../../model/reports.ts";
import type { Passes } from "../../model/step-plan.ts";
import { invalid } from "../input/checks.ts";
import { ZERO } from "../input/vec2.ts";
import type { Registry } from "../world/registry.ts";
import type { BufferData, KernelDriver, KernelRecord } from "./driver.ts";
import { readOnlyError } from "./read-only.ts";

/** Runs a kernel, and makes a ScreeError of a write to what it can only read. */
function runGuarded(kernel: JsKernel, stage: Stage, run: (kernel: JsKernel) => void): void {
  try {
    try {
      run(kernel);
    } finally {
      kernel.inputs.assertUnwritten();
    }
  } catch (error) {
    throw error instanceof ReadOnlyWrite ? readOnlyError(`The js of a "${stage}" kernel`, error.member, error) : error;
  }
}

/** Runs the `js` forms inside the CPU engine's step. A kernel that throws stops for that step, which goes on. */
export class CpuKernels implements KernelDriver {
  private readonly running = new Map<KernelRecord, JsKernel>();
  private readonly contacts: ContactView;
  private readonly writer: BodyWriter;
  /** The bodies that kernels took out of the world before a step, until it has been taken; and the origin then. */
  private readonly gone = new Reports();
  private goneOrigin = ZERO;
  /** A step that is too crowded to be taken has begun, and does not begin again. */
  private begunAt = 0;

  constructor(
    private readonly registry: Registry,
    private readonly engine: CpuEngine,
  ) {
    this.contacts = new ContactView(registry.model, engine);
    this.writer = new BodyWriter(registry.model);
  }

  add(kernel: KernelRecord, name: string): Promise<void> {
    if (!kernel.js) throw invalid(`${name}.js`, kernel.js, "a function, since the world is on the CPU");
    this.running.set(kernel, new JsKernel(this.registry.model, kernel as KernelSpec, kernel.js));
    return Promise.resolve();
  }

  remove(kernel: KernelRecord): void {
    this.running.delete(kernel);
  }

  checkBuffer(data: BufferData, name: string): void {
    if (!ArrayBuffer.isView(data)) throw invalid(name, data, "a typed array, since the world is on the CPU");
  }

  readsLoads(): boolean {
    return true;
  }

  passesOf(kernels: readonly KernelRecord[], dt: number, allowsSleep: boolean): Passes {
    const { registry, engine, contacts, writer } = this;
    const { model, attributes } = registry;
    const { values: loads } = attributes.columnOf(attributes.loads, "loads");
    const step: KernelStep = { time: { dt, step: model.stepCount }, allowsSleep, loads };
    const runAll = (stage: Stage, run: (kernel: JsKernel) => void): boolean => {
      const staged = kernels.filter((kernel) => kernel.stage === stage);
      for (const kernel of staged) registry.runLocked(() => runGuarded(this.running.get(kernel)!, stage, run));
      return staged.length > 0;
    };
    const onContacts = (kernel: JsKernel): void => kernel.runOnContacts(step, contacts, engine.broadPhase.list.count);
    const onBodies = (stage: Stage, tick: number, gone: Reports): void => {
      writer.tick = tick;
      if (runAll(stage, (kernel) => kernel.runOnBodies(step, writer, gone))) model.noteBulkChange();
      writer.finish();
    };
    return {
      beforeStep: () => {
        if (this.begunAt === model.tick) return;
        this.begunAt = model.tick;
        this.goneOrigin = model.origin;
        onBodies("beforeStep", model.tick, this.gone);
      },
      afterManifolds: () => runAll("preSolve", onContacts),
      afterSolve: () => runAll("postSolve", onContacts) && contacts.noteTouches(),
      afterReports: () => {
        this.reportGone();
        onBodies("afterStep", model.tick + 1, engine.reports);
        for (const kernel of kernels) this.running.get(kernel)!.report(engine.reports);
      },
    };
  }

  /** The origin may have been shifted while the step was too crowded to be taken. */
  private reportGone(): void {
    const { gone, engine } = this;
    const { x, y } = subtract(this.goneOrigin, this.registry.model.origin);
    for (let from = 0; from < gone.count * ReportField.Stride; from += ReportField.Stride) {
      const row = engine.reports.add(0, 0, 0);
      engine.reports.rows.set(gone.rows.subarray(from, from + ReportField.Stride), row);
      engine.reports.rows[row + LeaverField.Offset] = x;
      engine.reports.rows[row + LeaverField.Offset + 1] = y;
    }
    gone.count = 0;
  }
}
