// How what outlasts a step is laid out on the device.

import boxStructs from "../../shaders/broad-phase/box.wgsl?structs";
import pairStructs from "../../shaders/broad-phase/pair-list.wgsl?structs";
import counterStructs from "../../shaders/common/counters.wgsl?structs";
import { TILE } from "../../shaders/constants.ts";
import jointStructs from "../../shaders/joints/fields.wgsl?structs";
import stateStructs from "../../shaders/model/body-states.wgsl?structs";
import structs from "../../shaders/model/fields.wgsl?structs";
import { layoutOf } from "./layout.ts";

export const POSE = layoutOf(structs, "Pose", ["cell", "offset", "rotation", "center"]);
export const PROPERTIES = layoutOf(structs, "BodyProperties", []);
export const ACTIVITY = layoutOf(structs, "Activity", ["deltaPosition", "island"]);
export const BODY_STATE = layoutOf(stateStructs, "BodyState", [
  "force",
  "stillTime",
  "wasAsleep",
  "wakeFlags",
  "isDoomed",
  "warmth",
  "firstCollider",
  "mark",
]);
/** Of a velocity, and of a transform. */
export const VECTOR_WORDS = 4;
export const BOUNDS = layoutOf(boxStructs, "Bounds", ["box", "movedAt", "firstPair", "nextCollider"]);
export const PAIR = layoutOf(pairStructs, "Pair", [
  "colliderA",
  "colliderB",
  "bodyA",
  "flags",
  "color",
  "features",
  "contact",
  "impulses",
  "anchors",
]);
const PAIR_TILE = layoutOf(pairStructs, "PairTile", ["links", "spares"]);
/** Where a pair's two words of a member lie in `pairTiles`. */
export const inPairTile = (index: number, member: "links" | "spares"): number =>
  Math.floor(index / TILE) * PAIR_TILE.words + PAIR_TILE[member] + 2 * (index % TILE);
export const COUNTERS = layoutOf(counterStructs, "Counters", ["pairEnd", "lostPairs", "dormantContacts"]);
export const READING = layoutOf(jointStructs, "JointReading", [
  "reaction",
  "motorLoad",
  "angle",
  "turns",
  "id",
  "brokenAt",
]);
export const JOINT = layoutOf(jointStructs, "Joint", ["speed", "id"]);
const JOINT_ROW = layoutOf(jointStructs, "SolvedJoint", ["kept.hold"]);

export const JOINT_LOADS = [0, 1, 2].map((i) => READING.reaction + i).concat(READING.motorLoad);
/** Where a joint's fields after its angle lie, in their order: a buffer, its stride and a member, in words. */
export const JOINT_FIELDS = [
  ...JOINT_LOADS.map((member) => ["jointReadings", READING.words, member] as const),
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) => ["jointRows", JOINT_ROW.words, JOINT_ROW["kept.hold"] + i] as const),
];
