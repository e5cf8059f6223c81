import type { CpuEngine } from "../../cpu-reference/engine.ts";
import { BodyWriter } from "../../cpu-reference/kernels/apply-bodies.ts";
import { ContactView } from "../../cpu-reference/kernels/contacts.ts";
import { JsKernel, type KernelStep } from "../../cpu-reference/kernels/kernel.ts";
import { ReadOnlyWrite } from "../../cpu-reference/kernels/read-only.ts";
import { UndoLog } from "../../cpu-reference/kernels/undo-log.ts";
import type { KernelSpec, Stage } from "../../model/kernel.ts";
import { ReportField, Reports } from "../../model/reports.ts";
import type { Passes } from "../../model/step-plan.ts";
import { invalid } from "../input/checks.ts";
import { attributesWrittenEarly, type BufferData, type KernelDriver, type KernelRecord } from "./driver.ts";
import type { KernelHost } from "./host.ts";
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
  private readonly log: UndoLog;
  /** The bodies that kernels took out of the world before a step, until it has been taken. */
  private readonly gone = new Reports();

  constructor(
    private readonly world: KernelHost,
    private readonly engine: CpuEngine,
  ) {
    this.contacts = new ContactView(world.model, engine);
    this.log = new UndoLog(world.model);
    this.writer = new BodyWriter(world.model);
  }

  add(kernel: KernelRecord, name: string): Promise<void> {
    if (!kernel.js) throw invalid(`${name}.js`, kernel.js, "a function, since the world is on the CPU");
    this.running.set(kernel, new JsKernel(this.world.model, kernel as KernelSpec, kernel.js));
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
    const { world, engine, contacts, writer, log } = this;
    const { model, attributes } = world;
    const { values: loads } = attributes.columnOf(attributes.loads, "loads");
    const step: KernelStep = { time: { dt, step: model.stepCount }, allowsSleep, loads };
    const runAll = (stage: Stage, run: (kernel: JsKernel) => void): boolean => {
      const staged = kernels.filter((kernel) => kernel.stage === stage);
      for (const kernel of staged) world.runLocked(() => runGuarded(this.running.get(kernel)!, stage, run));
      return staged.length > 0;
    };
    const onContacts = (kernel: JsKernel): void => kernel.runOnContacts(step, contacts, engine.broadPhase.list);
    const onBodies = (stage: Stage, tick: number, gone: Reports): void => {
      writer.tick = tick;
      writer.log = stage === "beforeStep" ? log : undefined;
      if (runAll(stage, (kernel) => kernel.runOnBodies(step, writer, gone))) model.noteBulkChange();
      writer.finish();
    };
    const runsEarly = kernels.some(({ stage }) => stage === "beforeStep");
    return {
      beforeStep: () => {
        if (runsEarly) log.begin(attributesWrittenEarly(kernels));
        this.gone.count = 0;
        onBodies("beforeStep", model.tick, this.gone);
      },
      afterRefusal: () => {
        if (runsEarly) log.undo();
        for (const kernel of kernels) this.running.get(kernel)!.forgetCounts();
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

  private reportGone(): void {
    const { gone, engine } = this;
    for (let from = 0; from < gone.count * ReportField.Stride; from += ReportField.Stride) {
      const row = engine.reports.add(0, 0, 0);
      engine.reports.rows.set(gone.rows.subarray(from, from + ReportField.Stride), row);
    }
  }
}
