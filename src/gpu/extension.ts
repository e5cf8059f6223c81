import type { Shader } from "../../shaders/shader.ts";
import { BindGroups, type BufferSource } from "./bind-groups.ts";
import { BufferSet, type BufferSpec, stridesOf } from "./buffer-set.ts";
import type { Channel } from "./channel.ts";
import type { BoundKernel } from "./dispatcher.ts";

/**
 * The buffers and kernels of something that not every world has. They take no memory until it is made, and are compiled
 * on first use. The kernels see its buffers, then those of `others`, and then the world's.
 */
export class Extension<Name extends string, Kernel extends string> {
  readonly buffers: BufferSet<Name, string>;
  readonly kernels: Readonly<Record<Kernel, BoundKernel>>;
  private readonly bindGroups: BindGroups;
  private readonly dispose = (): void => {
    this.channel.disposals.delete(this.dispose);
    this.bindGroups.clear();
    this.buffers.destroy();
  };

  constructor(
    private readonly channel: Channel,
    table: Readonly<Record<Name, BufferSpec<string>>>,
    shaders: Readonly<Record<Kernel, Shader>>,
    ...others: BufferSource[]
  ) {
    const { device, dispatcher, errors, stall } = channel;
    this.buffers = new BufferSet(device, table, stridesOf(shaders), errors, stall);
    const bindGroups = new BindGroups(device, dispatcher.arguments, [this.buffers, ...others, channel.buffers]);
    const bound = Object.entries<Shader>(shaders).map(([name, shader]) => [name, { shader, bindGroups }]);
    this.kernels = Object.fromEntries(bound) as Record<Kernel, BoundKernel>;
    this.bindGroups = bindGroups;
    channel.disposals.add(this.dispose);
  }

  /** Its buffers go once no work that uses them can be replayed. */
  destroy(): void {
    this.channel.journal.afterAll(this.dispose);
  }
}
