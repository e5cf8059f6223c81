import find from "../../shaders/particles/find.wgsl";
import structs from "../../shaders/particles/find.wgsl?structs";
import type { Aabb } from "../geometry/api.ts";
import type { Channel } from "../gpu/channel.ts";
import { Extension } from "../gpu/extension.ts";
import { fetchFound } from "../gpu/found.ts";
import { structPacker } from "../gpu/layout.ts";
import type { FluidBuffers } from "./gpu-kernels.ts";

const packSearch = structPacker(structs, "Search");
const BUFFERS = { search: { per: "world" }, found: { per: "particles", length: (count: number) => count + 1 } };

/** Of `count` slots, those that are in a box or within rounding of it. Nothing, if the steps before it could not be taken. */
export async function findParticles(
  channel: Channel,
  fluid: FluidBuffers,
  count: number,
  { min, max }: Aabb,
): Promise<Uint32Array | undefined> {
  const extension = new Extension(channel, BUFFERS, { find }, fluid);
  const { buffers, kernels } = extension;
  try {
    buffers.grow("particles", count);
    buffers.write("search", packSearch({ minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, count }).u32);
    channel.send({
      submit(run) {
        run.stage("queries");
        run.each(kernels.find, count);
      },
    });
    return await fetchFound(channel, buffers);
  } finally {
    extension.destroy();
  }
}
