import { type AttributeColumn, VALUE_TYPES, type Values } from "../../model/attribute.ts";
import type { Model } from "../../model/model.ts";
import { isRun, SlotSet } from "../../model/slot-set.ts";
import type { Passes } from "../../model/step-plan.ts";
import keep from "../../shaders/kernels/keep-attribute.wgsl";
import edit from "../../shaders/model/edit-attribute.wgsl";
import structs from "../../shaders/model/edit-attribute.wgsl?structs";
import addLoads from "../../shaders/solver/loads/add.wgsl";
import storeLoads from "../../shaders/solver/loads/store.wgsl";
import type { AttributeDriver } from "../stores/attribute.ts";
import type { Channel } from "./channel.ts";
import { Extension } from "./extension.ts";
import { Usage } from "./flags.ts";
import { layoutOf } from "./layout.ts";
import { DevicePlan } from "./plan.ts";
import { Selection } from "./selection.ts";
import type { WorldTables } from "./world-tables.ts";

const EDITS = layoutOf(structs, "AttributeEdits", ["count", "width", "firstSlot", "items"]);
/** Values go up in lists of at most this many, which bounds their buffer. */
const MAX_EDITS = 1 << 16;
const SHADERS = { edit, keep, addLoads, storeLoads };

function extensionFor(channel: Channel, { width }: AttributeColumn) {
  const table = {
    attributeWords: { per: "bodies", length: (bodies: number) => width * bodies, kept: true, usage: Usage.Vertex },
    formerWords: { per: "kept bodies", length: (bodies: number) => width * bodies, kept: true },
    attributeEdits: { per: "edits", length: (words: number) => words + 1 },
    loadSums: { per: "loads" },
  } as const;
  return new Extension(channel, table, SHADERS);
}

/** The attributes of a GPU world. The device holds the true values, and the host's writes go up before each step. */
export class DeviceAttributes implements AttributeDriver {
  private readonly extensions = new Map<AttributeColumn, ReturnType<typeof extensionFor>>();

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
    private readonly tables: WorldTables,
  ) {}

  add(column: AttributeColumn): void {
    column.written = new SlotSet();
    this.extensions.set(column, extensionFor(this.channel, column));
  }

  remove(column: AttributeColumn): void {
    this.extensions.get(column)!.destroy();
    this.extensions.delete(column);
  }

  /** Its buffer `attributeWords` holds the column's values. */
  buffersOf(column: AttributeColumn): ReturnType<typeof extensionFor>["buffers"] {
    return this.extensions.get(column)!.buffers;
  }

  bufferOf(column: AttributeColumn): GPUBuffer {
    this.upload(column);
    return this.buffersOf(column).get("attributeWords");
  }

  flush(): void {
    for (const column of this.model.attributes) this.upload(column);
  }

  async read(column: AttributeColumn, slots?: ArrayLike<number>): Promise<Values | undefined> {
    const buffers = this.buffersOf(column);
    // For want of memory, the device may hold fewer values than the host.
    const selection = slots && !this.channel.isShort ? new Selection(slots) : undefined;
    const known = selection ? undefined : column.values.slice(0, this.model.bodies.slotCount * column.width);
    this.upload(column);
    const copies = await this.channel.fetch(() => [
      selection?.sourcesIn(buffers, "attributeWords", column.width) ?? buffers.source("attributeWords", known!.length),
    ]);
    if (!copies) return undefined;
    const fetched = new VALUE_TYPES[column.type].Array(copies[0].buffer);
    known?.set(fetched);
    return slots ? column.gather(known ?? fetched, selection?.places ?? slots) : known;
  }

  measureLoads(column: AttributeColumn): Passes {
    return { isPassive: true, readsTotals: true, afterSolve: this.loadPass(column, false) };
  }

  estimateLoads(column: AttributeColumn, keptSubstep: number): void {
    const { channel } = this;
    this.tables.flush();
    this.upload(column);
    const plan = DevicePlan.between(this.model, { stepRate: 1 / keptSubstep });
    const record = this.loadPass(column, true);
    channel.send({
      submit(_, buffers) {
        plan.upload(buffers);
        record();
      },
    });
  }

  private loadPass(column: AttributeColumn, isEstimate: boolean): () => void {
    const { buffers, kernels } = this.extensions.get(column)!;
    const { dispatcher: run } = this.channel;
    const [bodyCount, colliderCount] = [this.model.bodies.slotCount, this.model.colliders.slotCount];
    buffers.grow("loads", bodyCount);
    return () => {
      run.stage("loads");
      run.each(kernels.addLoads, 4 * colliderCount, Number(isEstimate));
      run.each(kernels.storeLoads, bodyCount);
    };
  }

  private upload(column: AttributeColumn): void {
    const { buffers, kernels } = this.extensions.get(column)!;
    const { width } = column;
    buffers.grow("bodies", this.channel.buffers.capacities.bodies);
    const written = column.written!.take();
    for (let first = 0; first < written.length; first += MAX_EDITS) {
      const slots = written.subarray(first, first + MAX_EDITS);
      const { length: count } = slots;
      const listsSlots = !isRun(slots);
      const data = new Uint32Array(EDITS.items + count * (width + Number(listsSlots)));
      data[EDITS.count] = count;
      data[EDITS.width] = width;
      data[EDITS.firstSlot] = listsSlots ? -1 : slots[0];
      data.set(new Uint32Array(column.gather(column.values, slots).buffer), EDITS.items);
      if (listsSlots) data.set(slots, EDITS.items + count * width);
      this.channel.send({
        submit(run) {
          buffers.upload("attributeEdits", data, data.length);
          run.stage("edits");
          run.each(kernels.edit, count);
        },
      });
    }
  }
}
