import type { AttributeColumn } from "../../model/attribute.ts";
import { isContactStage, type Stage, STAGES } from "../../model/kernel.ts";
import type { Passes } from "../../model/step-plan.ts";
import applyBodies from "../../shaders/kernels/apply-bodies.wgsl";
import applyContacts from "../../shaders/kernels/apply-contacts.wgsl";
import gatherBodies from "../../shaders/kernels/gather-bodies.wgsl";
import gatherLoads from "../../shaders/kernels/gather-loads.wgsl";
import gatherSolved from "../../shaders/kernels/gather-solved.wgsl";
import gatherUnsolved from "../../shaders/kernels/gather-unsolved.wgsl";
import reportFates from "../../shaders/kernels/report-fates.wgsl";
import { BindGroups } from "../gpu/bind-groups.ts";
import { assertReadable } from "../gpu/device.ts";
import { ownerOf } from "../gpu/buffer-set.ts";
import { withHeader } from "../gpu/buffer-table.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import { Extension } from "../gpu/extension.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { assertUnmapped } from "../gpu/program-buffers.ts";
import { invalid } from "../input/checks.ts";
import type { Registry } from "../world/registry.ts";
import { compileKernel } from "./compile.ts";
import type { BufferData, KernelDriver, KernelRecord } from "./driver.ts";
import { GpuKernel, KERNEL_SHADERS } from "./gpu-kernel.ts";
import { mentions } from "./link.ts";

const SHADERS = { gatherBodies, applyBodies, reportFates, gatherUnsolved, applyContacts, gatherSolved };
const BUFFERS = {
  bodyRecords: { per: "bodies", length: withHeader, kept: true },
  contactRecords: { per: "pairs", length: withHeader },
} as const;
/** The engine's kernels that each stage needs. */
const NEEDED = {
  beforeStep: [gatherBodies, applyBodies, reportFates],
  preSolve: [gatherBodies, gatherUnsolved, applyContacts],
  postSolve: [gatherBodies, gatherSolved],
  afterStep: [gatherBodies, applyBodies, reportFates],
};

/**
 * Runs the `wgsl` forms inside the device's step. In each stage the engine writes a record for each body, and for each
 * contact, the program's kernels change those in turn, and the engine takes them back.
 */
export class GpuKernels implements KernelDriver {
  private readonly running = new Map<KernelRecord, { kernel: GpuKernel; readsLoads: boolean; bounces: boolean }>();
  private readonly loadGatherers = new WeakMap<AttributeColumn, BoundKernel>();
  private readonly extension;

  constructor(
    private readonly registry: Registry,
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
    const { model } = this.registry;
    const { buffers, kernels } = this.extension;
    const { dispatcher: run, buffers: worldBuffers } = this.backend.channel;
    const { slotCount: bodies } = model.bodies;
    // Only the device knows how many pairs there are. A pile has about so many.
    const pairs = 4 * model.colliders.slotCount;
    const loadGatherer = records.some((record) => this.readsLoads(record)) ? this.gathererOfLoads() : undefined;
    const runs = records.map((record) => this.running.get(record)!.kernel.prepare(model, dt, allowsSleep));
    const has = (stage: Stage): boolean => records.some((record) => record.stage === stage);
    const runStage = (stage: Stage): void => {
      if (!has(stage)) return;
      const place = STAGES.indexOf(stage);
      buffers.grow("bodies", bodies);
      if (isContactStage(stage)) buffers.grow("pairs", worldBuffers.capacities.pairs);
      run.stage("kernels");
      run.each(kernels.gatherBodies, bodies, place);
      if (loadGatherer) run.each(loadGatherer, bodies);
      if (isContactStage(stage))
        run.each(stage === "preSolve" ? kernels.gatherUnsolved : kernels.gatherSolved, pairs, place);
      records.forEach((record, i) => record.stage === stage && runs[i].run(isContactStage(stage) ? pairs : bodies));
      if (stage === "beforeStep") run.each(kernels.applyBodies, bodies);
      if (stage === "preSolve") run.each(kernels.applyContacts, pairs);
    };
    return {
      switchesOff: has("preSolve"),
      bounces: records.some((record) => this.running.get(record)!.bounces),
      beforeStep: has("beforeStep") ? () => runStage("beforeStep") : undefined,
      afterManifolds: () => runStage("preSolve"),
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
    const { attributes } = this.registry;
    const { device, dispatcher, buffers } = this.backend.channel;
    const column = attributes.columnOf(attributes.loads, "loads");
    if (!this.loadGatherers.has(column)) {
      const sources = [this.extension.buffers, this.backend.attributes.buffersOf(column), buffers];
      this.loadGatherers.set(column, {
        shader: gatherLoads,
        bindGroups: new BindGroups(device, dispatcher.arguments, sources),
      });
    }
    return this.loadGatherers.get(column)!;
  }
}
