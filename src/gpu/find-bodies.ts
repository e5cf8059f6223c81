import { rotationOf } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import find from "../../shaders/queries/find-bodies.wgsl";
import structs from "../../shaders/queries/find-bodies.wgsl?structs";
import type { Region } from "../geometry/region.ts";
import type { Channel } from "./channel.ts";
import { Extension } from "./extension.ts";
import { fetchFound } from "./found.ts";
import { layoutOf, Words } from "./layout.ts";
import { DevicePlan } from "./plan.ts";
import { hiddenKeysOf, packFilter } from "./ray-batch.ts";

const REGION = layoutOf(structs, "Region", [
  "pose.cell",
  "pose.offset",
  "pose.rotation",
  "low.cell",
  "low.offset",
  "high.cell",
  "high.offset",
  "sight.isFiltered",
  "isPoint",
  "pieceCount",
  "items",
]);
const PIECE = layoutOf(structs, "Piece", ["firstVertex", "vertexCount", "radius"]);
const BUFFERS = {
  region: { per: "pieces", length: (pieces: number) => pieces + Math.ceil(REGION.words / PIECE.words) },
  found: { per: "colliders", length: (colliders: number) => colliders + 1 },
};

function packRegion({ aabb, pose, isPoint, shape }: Region, firstVertices: number[], filter: QueryFilter): Words {
  const pieces = shape?.pieces ?? [];
  const words = Words.allocate(REGION.items + (pieces.length + filter.hidden.size) * PIECE.words);
  for (const [name, { x, y }] of [
    ["pose", pose.position],
    ["low", aabb.min],
    ["high", aabb.max],
  ] as const)
    words.writePoint(REGION[`${name}.cell`], REGION[`${name}.offset`], x, y);
  words.f32.set(Object.values(rotationOf(pose.angle)), REGION["pose.rotation"]);
  words.u32.set(packFilter(filter).u32, REGION["sight.isFiltered"]);
  words.u32[REGION.isPoint] = Number(isPoint);
  words.u32[REGION.pieceCount] = pieces.length;
  pieces.forEach(({ vertices, radius }, i) => {
    const at = REGION.items + i * PIECE.words;
    words.u32[at + PIECE.firstVertex] = firstVertices[i];
    words.u32[at + PIECE.vertexCount] = vertices.length;
    words.f32[at + PIECE.radius] = radius;
  });
  hiddenKeysOf(filter).forEach(
    (key, i) => (words.u32[REGION.items + (pieces.length + i) * PIECE.words + PIECE.firstVertex] = key),
  );
  return words;
}

/**
 * The body of each collider that meets a region, in no order. Nothing, if the steps before it could not be taken.
 * `firstVertices` say where the outlines of a shape's pieces lie.
 */
export async function findOnDevice(
  model: Model,
  channel: Channel,
  region: Region,
  firstVertices: number[],
  filter: QueryFilter,
): Promise<Uint32Array | undefined> {
  const extension = new Extension(channel, BUFFERS, { find });
  const { buffers, kernels } = extension;
  const plan = DevicePlan.between(model);
  try {
    buffers.grow("colliders", plan.colliderCount);
    buffers.upload("region", packRegion(region, firstVertices, filter).u32, firstVertices.length + filter.hidden.size);
    channel.send({
      submit(run) {
        plan.upload(channel.buffers);
        run.stage("queries");
        run.each(kernels.find, plan.colliderCount);
      },
    });
    return await fetchFound(channel, buffers);
  } finally {
    extension.destroy();
  }
}
