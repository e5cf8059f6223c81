import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import { CROWDED } from "../../cpu-reference/broad-phase/find-pairs.ts";
import { PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { NO_NODE } from "../../cpu-reference/broad-phase/tree.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { bitsOf, isAtMost, only } from "../common/lanes.ts";
import { boxAt, colliderAt, get, get2, getInt, isNow, pairAt, planned, setInt, shared } from "../common/memory.ts";

function boxesOverlap(a: i32, b: i32): bool {
  const isLow = isAtMost(get2(a, BoxField.MinX), get2(b, BoxField.MaxX));
  return bitsOf(only(isLow, isAtMost(get2(b, BoxField.MinX), get2(a, BoxField.MaxX)))) === 3;
}

/** Twin: model/spaces.ts */
function mayMeetBucket(node: i32, bucket: i32): bool {
  const code: i32 = load<u16>(shared(Shared.SpaceCodes) + 2 * node);
  const mark = code & -code;
  return code === mark || (code ^ (bucket << 1)) < 2 * mark;
}

export function findNeighbours(root: i32, mover: i32, bucket: i32): i32 {
  const box = boxAt(Shared.Boxes, mover);
  let met = 0;
  let count = 0;
  for (let node = root; node !== NO_NODE;) {
    const child = getInt(shared(Shared.Child), node);
    const isMet = boxesOverlap(boxAt(Shared.NodeBoxes, node), box) && (bucket === 0 || mayMeetBucket(node, bucket));
    const isLeaf = (node & 1) === 1;
    node = isMet && !isLeaf ? child : getInt(shared(Shared.Escape), node);
    if (!isMet || !isLeaf) continue;
    if (++met > CROWDED) return -1;
    const hasMoved = isNow(Shared.MovedAt, child);
    if (hasMoved && child <= mover) continue;
    if (!boxesOverlap(boxAt(Shared.FormerBoxes, mover), boxAt(hasMoved ? Shared.FormerBoxes : Shared.Boxes, child)))
      setInt(shared(Shared.Found), count++, child);
  }
  return count;
}

function isRenewed(slot: i32): bool {
  return get(colliderAt(slot), ColliderField.RenewedAt) === planned(Planned.Tick);
}

export function findStale(first: i32, end: i32): i32 {
  let count = 0;
  for (let index = first; index < end; index++) {
    const a = getInt(pairAt(index), PairField.ColliderA);
    const b = getInt(pairAt(index), PairField.ColliderB);
    if (!isNow(Shared.MovedAt, a) && !isNow(Shared.MovedAt, b)) continue;
    if (!boxesOverlap(boxAt(Shared.Boxes, a), boxAt(Shared.Boxes, b)) || isRenewed(a) || isRenewed(b))
      setInt(shared(Shared.Found), count++, index);
  }
  return count;
}
