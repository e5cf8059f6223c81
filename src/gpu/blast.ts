import type { Blast } from "../../cpu-reference/forces/blast.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import type { Model } from "../../model/model.ts";
import blast from "../../shaders/forces/blast.wgsl";
import structs from "../../shaders/forces/blast.wgsl?structs";
import type { Channel } from "./channel.ts";
import { Extension } from "./extension.ts";
import { layoutOf, Words } from "./layout.ts";

const INTEGERS = ["mask", "tick", "colliderCount", "listedCount"] as const;
const BLAST = layoutOf(structs, "Blast", ["cell", "offset", "radius", "impulse", ...INTEGERS, "items"]);
const LISTED = layoutOf(structs, "Listed", ["collider", "count"]);
const BUFFERS = { blast: { per: "listed", length: (count: number) => count + Math.ceil(BLAST.words / LISTED.words) } };

/** Explosions by exposed width. */
export class DeviceBlasts {
  private readonly extension: Extension<"blast", "blast">;

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
  ) {
    this.extension = new Extension(channel, BUFFERS, { blast });
  }

  /** The device has all edits so far. */
  send({ position, radius, impulse, mask }: Blast, fixturesOf: (body: number) => (readonly number[])[]): void {
    const { colliders, compounded, tick } = this.model;
    const { buffers, kernels } = this.extension;
    const { slots, count } = compounded.list();
    const bodies = slots
      .subarray(0, count)
      .map((slot) => colliders.rows[slot * ColliderField.Stride + ColliderField.Body]);
    const lists = Array.from(new Set(bodies), (body) => fixturesOf(body).flat());
    const listedCount = lists.reduce((sum, { length }) => sum + length, 0);
    const integers = { mask, tick, colliderCount: colliders.slotCount, listedCount };
    const words = Words.allocate(BLAST.items + listedCount * LISTED.words);
    words.writePoint(BLAST.cell, BLAST.offset, position.x, position.y);
    words.f32[BLAST.radius] = radius;
    words.f32[BLAST.impulse] = impulse;
    for (const name of INTEGERS) words.u32[BLAST[name]] = integers[name];
    let at = BLAST.items;
    for (const list of lists) {
      words.u32[at + LISTED.count] = list.length;
      for (let i = 0; i < list.length; i++, at += LISTED.words) words.u32[at + LISTED.collider] = list[i];
    }
    this.channel.send({
      submit(run) {
        buffers.upload("blast", words.u32, listedCount);
        run.stage("edits");
        run.each(kernels.blast, integers.colliderCount + listedCount);
      },
    });
  }
}
