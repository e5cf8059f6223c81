import type { Model } from "../../model/model.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import structs from "../../shaders/queries/cast-rays.wgsl?structs";
import type { RayHits } from "../api/queries.ts";
import type { Buffers } from "./buffer-table.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { Work } from "./journal.ts";
import { layoutOf, structPacker, Words } from "./layout.ts";
import { DevicePlan } from "./plan.ts";
import { encodeTree } from "./tree-passes.ts";

const RAYS = layoutOf(structs, "Rays", ["count", "sight.isFiltered", "items"]);
const RAY = layoutOf(structs, "WorldRay", ["cell", "offset", "path"]);
const HIT = layoutOf(structs, "RayHit", ["normal", "fraction", "body"]);

const packStruct = structPacker(structs, "QueryFilter");

export const packFilter = (filter: QueryFilter): Words => packStruct({ ...filter, hiddenCount: filter.hidden.size });
export const hiddenKeysOf = ({ hidden }: QueryFilter): Uint32Array => Uint32Array.from(hidden).sort();

/** One call of `castRays`. It leaves its hits in `rayHits`. */
export class RayBatch implements Work {
  readonly isQuery = true;
  readonly count: number;
  /** The hidden keys take room too. */
  readonly itemCount: number;
  private readonly plan: DevicePlan;
  private readonly words: Words;

  constructor(model: Model, rays: ArrayLike<number>, filter: QueryFilter) {
    this.plan = DevicePlan.between(model);
    this.count = rays.length / 4;
    this.itemCount = this.count + filter.hidden.size;
    const words = (this.words = Words.allocate(RAYS.items + this.itemCount * RAY.words));
    for (let i = 0, at = RAYS.items; i < rays.length; i += 4, at += RAY.words) {
      words.writePoint(at + RAY.cell, at + RAY.offset, rays[i], rays[i + 1]);
      words.f32[at + RAY.path] = rays[i + 2] - rays[i];
      words.f32[at + RAY.path + 1] = rays[i + 3] - rays[i + 1];
    }
    hiddenKeysOf(filter).forEach((key, i) => (words.u32[RAYS.items + (this.count + i) * RAY.words + RAY.cell] = key));
    words.u32[RAYS.count] = this.count;
    words.u32.set(packFilter(filter).u32, RAYS["sight.isFiltered"]);
  }

  submit(run: Dispatcher, buffers: Buffers): void {
    buffers.upload("rays", this.words.u32, this.itemCount);
    run.workload = run.forecast.workloadOf(this.plan, buffers.capacities.colliders);
    this.plan.upload(buffers, run.workload.tree);
    // The last step's tree has the bodies where they were before that step.
    encodeTree(run, this.plan, true);
    run.stage("rays");
    run.each("castRays", this.count);
  }

  unpack({ f32, i32 }: Words, { fractions, normals, bodyIndices }: RayHits): void {
    for (let i = 0, at = 0; i < this.count; i++, at += HIT.words) {
      fractions[i] = f32[at + HIT.fraction];
      normals[2 * i] = f32[at + HIT.normal];
      normals[2 * i + 1] = f32[at + HIT.normal + 1];
      bodyIndices[i] = i32[at + HIT.body];
    }
  }
}
