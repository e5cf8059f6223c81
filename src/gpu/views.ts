import type { Model } from "../../model/model.ts";
import info from "../../shaders/views/info.wgsl";
import moves from "../../shaders/views/moves.wgsl";
import radii from "../../shaders/views/radii.wgsl";
import type { Channel } from "./channel.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { Extension } from "./extension.ts";
import { Usage } from "./flags.ts";
import { DevicePlan } from "./plan.ts";
import type { WorldTables } from "./world-tables.ts";

/** Buffers that show a program what follows from the world's own. */
export interface View {
  /** Records the kernels that fill them. */
  fill(run: Dispatcher, plan: DevicePlan): void;
}

/** A view is filled when a program asks for it, and from then on after each step, since the program may keep its buffers. */
export class Views {
  /** For each view, the `revision` that it was last filled at. */
  private readonly filledAt = new Map<View, number>();
  private fillCount = 0;
  private infoView: (() => GPUBuffer) | undefined;
  private movesView: (() => GPUBuffer) | undefined;

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
    private readonly tables: WorldTables,
  ) {}

  get info(): GPUBuffer {
    return (this.infoView ??= this.ofBodies("bodyInfo", { info, radii }, (run, kernels, plan) => {
      run.each(kernels.info, plan.bodyCount + 1);
      run.each(kernels.radii, plan.colliderCount);
    }))();
  }

  get moves(): GPUBuffer {
    return (this.movesView ??= this.ofBodies("bodyMoves", { moves }, (run, kernels, plan) =>
      run.each(kernels.moves, plan.bodyCount),
    ))();
  }

  /** Fills a view, unless nothing has happened since it last was. */
  refresh(view: View): void {
    const { channel } = this;
    this.tables.flush();
    if (this.filledAt.get(view) === this.revision) return;
    const plan = DevicePlan.between(this.model);
    const { length } = channel.journal;
    channel.send({
      submit(run, buffers) {
        plan.upload(buffers);
        run.stage("views");
        view.fill(run, plan);
      },
    });
    this.fillCount += channel.journal.length - length;
    this.filledAt.set(view, this.revision);
  }

  refreshAll(): void {
    for (const view of this.filledAt.keys()) this.refresh(view);
  }

  remove(view: View): void {
    this.filledAt.delete(view);
  }

  /** Goes up with all work but that of views. */
  private get revision(): number {
    return this.channel.journal.length - this.fillCount;
  }

  /** Makes a view with an entry for each body, and returns what gives its buffer. */
  private ofBodies<Kernel extends string>(
    name: string,
    shaders: Record<Kernel, typeof info>,
    fill: (run: Dispatcher, kernels: Extension<string, Kernel>["kernels"], plan: DevicePlan) => void,
  ): () => GPUBuffer {
    const { channel } = this;
    const { buffers, kernels } = new Extension(channel, { [name]: { per: "bodies", usage: Usage.Vertex } }, shaders);
    const view: View = {
      fill(run, plan) {
        buffers.grow("bodies", channel.buffers.capacities.bodies);
        fill(run, kernels, plan);
      },
    };
    return () => (this.refresh(view), buffers.get(name));
  }
}
