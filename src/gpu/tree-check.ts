import { RADIX_BITS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import structs from "../../shaders/broad-phase/tree/link.wgsl?structs";
import type { Channel } from "./channel.ts";
import { layoutOf, Words } from "./layout.ts";
import { DevicePlan } from "./plan.ts";
import { encodeSort } from "./tree-passes.ts";
import { wholeSort } from "./tree-plan.ts";

const ITEM = layoutOf(structs, "SortItem", ["low", "collider"]);
const NODE = layoutOf(structs, "Node", ["child", "escape"]);

/**
 * Whether the device sorts some keys and links a tree over them. A step cannot show that safely, since a wrong tree may
 * have a cycle, and a search of it would never end. For a world of up to 65,536 colliders that has taken no step.
 */
export async function buildsTrees(model: Model, channel: Channel): Promise<boolean> {
  const plan = DevicePlan.between(model);
  const tree = wholeSort(plan.colliderCount, channel.buffers.capacities.colliders);
  const count = tree.leafCount;
  const { u32: items } = Words.allocate(count * ITEM.words);
  for (let i = 0, at = 0; i < count; i++, at += ITEM.words)
    items[at + ITEM.low] = items[at + ITEM.collider] = count - 1 - i;
  channel.send({
    submit(run, buffers) {
      plan.upload(buffers, tree);
      buffers.write("sortItems", items);
      run.stage("sort");
      encodeSort(run, count, 2 * RADIX_BITS);
      run.each("link", count);
    },
  });
  const nodeCount = 2 * count - 1;
  const [{ i32: nodes }] = (await channel.fetch(() => [channel.buffers.source("nodes", 2 * count)]))!;
  // A walk must meet every node once, and the leaves in the order of their keys.
  let [node, leafCount] = [0, 0];
  for (let visits = 0; visits < nodeCount; visits++) {
    const isLeaf = node % 2 === 1;
    if (isLeaf && nodes[node * NODE.words + NODE.child] !== leafCount++) return false;
    node = nodes[node * NODE.words + (isLeaf ? NODE.escape : NODE.child)];
  }
  return node === 2 * count && leafCount === count;
}
