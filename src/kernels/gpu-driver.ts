import type { AttributeColumn } from "../../model/attribute.ts";
import { isContactStage, type Stage, STAGES } from "../../model/kernel.ts";
import type { Passes } from "../../model/step-plan.ts";
import applyBodies from "../../shaders/kernels/apply-bodies.wgsl";
import applyContacts from "../../shaders/kernels/apply-contacts.wgsl";
import gatherBodies from "../../shaders/kernels/gather-bodies.wgsl";
import gatherLoads from "../../shaders/kernels/gather-loads.wgsl";
import gatherSolved from "../../shaders/kernels/gather-solved.wgsl";
import gatherUnsolved from "../../shaders/kernels/gather-unsolved.wgsl";
import keepAttribute from "../../shaders/kernels/keep-attribute.wgsl";
import keepBodies from "../../shaders/kernels/keep-bodies.wgsl";
import markColliders from "../../shaders/kernels/mark-colliders.wgsl";
import reportFates from "../../shaders/kernels/report-fates.wgsl";
import type { Shader } from "../../shaders/shader.ts";
import { BindGroups } from "../gpu/bind-groups.ts";
import { assertReadable } from "../gpu/device.ts";
import { ownerOf } from "../gpu/buffer-set.ts";
import { withHeader } from "../gpu/buffer-table.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import { Extension } from "../gpu/extension.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { assertUnmapped } from "../gpu/program-buffers.ts";
import { invalid } from "../input/checks.ts";
import { compileKernel } from "./compile.ts";
import { attributesWrittenEarly, type BufferData, type KernelDriver, type KernelRecord } from "./driver.ts";
import type { KernelHost } from "./host.ts";
import { GpuKernel, KERNEL_SHADERS } from "./gpu-kernel.ts";
import { mentions } from "./link.ts";

const SHADERS = {
  gatherBodies,
  keepBodies,
  applyBodies,
  reportFates,
  gatherUnsolved,
  applyContacts,
  gatherSolved,
  markColliders,
};
const BUFFERS = {
  bodyRecords: { per: "bodies", length: withHeader, kept: true },
  formerBodies: { per: "kept bodies", kept: true },
  contactRecords: { per: "contacts", length: withHeader },
} as const;
/** The engine's kernels that each stage needs. */
const NEEDED = {
  beforeStep: [gatherBodies, keepBodies, keepAttribute, applyBodies, reportFates],
  preSolve: [gatherBodies, gatherUnsolved, applyContacts, markColliders],
  postSolve: [gatherBodies, gatherSolved, markColliders],
  afterStep: [gatherBodies, applyBodies, reportFates],
};

/**
 * Runs the `wgsl` forms inside the device's step. In each stage the engine writes a record for each body, and for each
 * contact, the program's kernels change those in turn, and the engine takes them back.
 */
export class GpuKernels implements KernelDriver {
  private readonly running = new Map<KernelRecord, { kernel: GpuKernel; readsLoads: boolean; bounces: boolean }>();
  private readonly columnPasses = new WeakMap<AttributeColumn, BoundKernel>();
  private readonly extension;

  constructor(
    private readonly world: KernelHost,
    private readonly backend: GpuBackend,
  ) {
    this.extension = new Extension(backend.channel, BUFFERS, SHADERS);
  }

  async add(kernel: KernelRecord, name: string): Promise<void> {
    const { channel } = this.backend;
    channel.assertHealthy();
    const shader = await compileKernel(channel, kernel, name);
    await channel.pipelines.compile([...NEEDED[kernel.stage], ...Object.values(KERNEL_SHADERS)]);
    channel.assertHealthy();
    this.running.set(kernel, {
      kernel: new GpuKernel(this.backend, this.extension.buffers, kernel, shader),
      readsLoads: mentions(kernel, "load"),
      bounces: kernel.stage === "preSolve" && mentions(kernel, "restitution"),
    });
  }

  remove(kernel: KernelRecord): void {
    this.running.get(kernel)!.kernel.destroy();
    this.running.delete(kernel);
  }

  checkBuffer(data: BufferData, name: string): void {
    if (!ArrayBuffer.isView(data) && ownerOf(data) && data.label === "attributeWords")
      throw invalid(name, data, "no attribute's buffer, nor the loads'. List the attribute, or read body.load");
    if (!ArrayBuffer.isView(data)) assertUnmapped(data, name);
    assertReadable(this.backend.channel.device, data, name);
  }

  readsLoads(kernel: KernelRecord): boolean {
    return this.running.get(kernel)!.readsLoads;
  }

  passesOf(records: readonly KernelRecord[], dt: number, allowsSleep: boolean): Passes {
    const { model } = this.world;
    const { buffers, kernels } = this.extension;
    const { dispatcher: run, buffers: worldBuffers } = this.backend.channel;
    const [{ slotCount: bodies }, { slotCount: colliders }] = [model.bodies, model.colliders];
    const loadGatherer = records.some((record) => this.readsLoads(record)) ? this.gathererOfLoads() : undefined;
    const runs = records.map((record) => this.running.get(record)!.kernel.prepare(model, dt, allowsSleep));
    const has = (stage: Stage): boolean => records.some((record) => record.stage === stage);
    const keepers = attributesWrittenEarly(records).map((column) => this.keeperOf(column));
    const keepAttributes = (putsBack: number): void => keepers.forEach((keeper) => run.each(keeper, bodies, putsBack));
    const runStage = (stage: Stage): void => {
      if (!has(stage)) return;
      const { contacts } = run.workload;
      const place = STAGES.indexOf(stage);
      buffers.grow("bodies", bodies);
      if (isContactStage(stage)) buffers.grow("contacts", worldBuffers.capacities.contacts);
      if (stage === "beforeStep") buffers.grow("kept bodies", bodies);
      run.stage("kernels");
      if (stage === "beforeStep") keepAttributes(0);
      run.each(kernels.gatherBodies, bodies, place);
      if (loadGatherer) run.each(loadGatherer, bodies);
      if (isContactStage(stage))
        run.each(stage === "preSolve" ? kernels.gatherUnsolved : kernels.gatherSolved, contacts, place);
      records.forEach((record, i) => record.stage === stage && runs[i].run(isContactStage(stage) ? contacts : bodies));
      if (stage === "beforeStep") for (const pass of [kernels.keepBodies, kernels.applyBodies]) run.each(pass, bodies);
      if (stage === "preSolve") run.each(kernels.applyContacts, contacts);
    };
    return {
      switchesOff: has("preSolve"),
      bounces: records.some((record) => this.running.get(record)!.bounces),
      beforeStep: has("beforeStep") ? () => runStage("beforeStep") : undefined,
      afterRefusal() {
        if (!has("beforeStep")) return;
        run.stage("kernels");
        run.each(kernels.keepBodies, bodies, 1);
        keepAttributes(1);
      },
      afterManifolds() {
        if (has("preSolve") || has("postSolve")) run.each(kernels.markColliders, colliders);
        runStage("preSolve");
      },
      afterSolve() {
        runStage("postSolve");
        runStage("afterStep");
      },
      report() {
        if (has("beforeStep") || has("afterStep")) run.each(kernels.reportFates, bodies);
        for (const each of runs) each.report();
      },
      // Reports measure from where the solver left the bodies, so these writes wait for them.
      afterReports: () => has("afterStep") && run.each(kernels.applyBodies, bodies, 1),
    };
  }

  private gathererOfLoads(): BoundKernel {
    const { attributes } = this.world;
    return this.boundTo(attributes.columnOf(attributes.loads, "loads"), gatherLoads);
  }

  private keeperOf(column: AttributeColumn): BoundKernel {
    this.backend.attributes.buffersOf(column).grow("kept bodies", this.world.model.bodies.slotCount);
    return this.boundTo(column, keepAttribute);
  }

  /** The loads are no kernel's attribute, so a column has just one such shader. */
  private boundTo(column: AttributeColumn, shader: Shader): BoundKernel {
    const { device, dispatcher, buffers } = this.backend.channel;
    if (!this.columnPasses.has(column)) {
      const sources = [this.extension.buffers, this.backend.attributes.buffersOf(column), buffers];
      this.columnPasses.set(column, { shader, bindGroups: new BindGroups(device, dispatcher.arguments, sources) });
    }
    return this.columnPasses.get(column)!;
  }
}
