import { OVERFLOW, SERIAL } from "../../model/constants.ts";
import {
  COLOR_BLOCK,
  LEAF_BLOCK,
  LIST_COUNT,
  OVERFLOW_WORDS,
  PYRAMID_FAN,
  SCAN_TILE,
  SORT_BLOCK,
  TILE,
} from "../../shaders/constants.ts";
import structs from "../../shaders/events/reports.wgsl?structs";
import type { BufferSet, BufferSpec } from "./buffer-set.ts";
import { Usage } from "./flags.ts";
import { layoutOf, WORD_BYTES } from "./layout.ts";

/** What a buffer's size follows. */
type Dimension =
  | "bodies"
  | "colliders"
  | "vertices"
  | "joints"
  | "filtered pairs"
  | "pairs"
  | "resting pairs"
  | "contacts"
  | "tallied contacts"
  | "bouncing bodies"
  | "bouncing contacts"
  | "detours"
  | "edits"
  | "joint edits"
  | "fields"
  | "reports"
  | "listed contacts"
  | "rays"
  | "world";

export const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;
export const blockCounters = (contacts: number): number => Math.ceil(contacts / COLOR_BLOCK) * (OVERFLOW + 1);
/** The tree has a leaf for each slot, in whole blocks; and room for an eighth of those to leave one behind. */
const inBlocks = (slots: number): number => roundUp(slots, LEAF_BLOCK);
export const leafCapacityFor = (colliders: number): number => inBlocks(colliders) + inBlocks(colliders / 8);
/** A geometric series, and room for each level to round up. */
const pyramidEntries = (colliders: number): number => Math.ceil(leafCapacityFor(colliders) / (PYRAMID_FAN - 1)) + 16;
/** Two for each leaf, one for the root of an empty busy part, and the lists of blocks with their headers. */
const nodeCount = (colliders: number): number =>
  leafCapacityFor(colliders) * (2 + LIST_COUNT / LEAF_BLOCK) + 1 + LIST_COUNT;
const bitWords = (slots: number): number => Math.ceil(slots / 32);
export const inTiles = (items: number): number => Math.ceil(items / TILE);
export const withHeader = (items: number): number => items + 1;

/** Every buffer of a GPU world, under the name that kernels bind it by. */
export const BUFFERS = {
  plan: { per: "world", usage: Usage.Uniform },
  status: { per: "world", usage: Usage.Uniform },
  counters: { per: "world" },

  bodyEdits: { per: "edits", length: withHeader },
  colliderEdits: { per: "edits", length: withHeader },
  vertexEdits: { per: "edits", length: withHeader },
  jointEdits: { per: "joint edits", length: withHeader },
  worldEdit: { per: "world" },
  forceFields: { per: "fields" },
  reportRing: {
    per: "reports",
    length: withHeader,
    ringAt: layoutOf(structs, "Reports", ["items"]).items * WORD_BYTES,
  },
  listed: { per: "listed contacts", length: withHeader, kept: true },
  rays: { per: "rays", length: (rays) => rays + 2 },
  rayHits: { per: "rays" },

  poses: { per: "bodies", kept: true },
  properties: { per: "bodies", kept: true },
  transforms: { per: "bodies", kept: true, usage: Usage.Vertex },
  velocities: { per: "bodies", kept: true, usage: Usage.Vertex },
  activities: { per: "bodies", kept: true },
  bodyStates: { per: "bodies", kept: true },
  dueBodies: { per: "bodies", length: (bodies) => 2 * bodies + 2, kept: true },
  driveTiles: { per: "bodies", length: inTiles },
  motions: { per: "bodies", kept: true },
  colorMasks: { per: "bodies" },
  bids: { per: "bodies" },
  overflow: { per: "bodies", length: (bodies) => OVERFLOW_WORDS * bodies + 2 },

  vertices: { per: "vertices", kept: true },

  joints: { per: "joints", kept: true },
  jointReadings: { per: "joints", kept: true },
  jointRows: { per: "joints", kept: true },
  jointOrder: { per: "joints", length: (joints) => joints + 2 * SERIAL },
  serialJoints: { per: "joints", length: (joints) => 2 * joints + 2, kept: true },
  jointFilter: { per: "filtered pairs" },

  colliders: { per: "colliders", kept: true },
  bounds: { per: "colliders", length: inBlocks, kept: true },
  editedColliders: { per: "colliders", length: (colliders) => withHeader(bitWords(colliders)), kept: true },
  sortItems: { per: "colliders", length: inBlocks },
  sortRanks: { per: "colliders", length: inBlocks },
  tallies: { per: "colliders", length: (keys) => roundUp(keys, SORT_BLOCK) },
  tileTotals: { per: "colliders", length: (keys) => Math.ceil(keys / SCAN_TILE) },
  nodes: { per: "colliders", length: nodeCount, kept: true },
  branchRanges: { per: "colliders", length: leafCapacityFor, kept: true },
  pyramid: { per: "colliders", length: pyramidEntries },

  pairs: { per: "pairs", kept: true },
  pairTiles: { per: "pairs", length: inTiles, kept: true },
  reportedPairs: { per: "pairs", length: bitWords, kept: true },
  listedPairs: { per: "pairs", length: (pairs) => pairs + 2 },
  rests: { per: "resting pairs", kept: true },

  contacts: { per: "contacts", length: (contacts) => withHeader(inTiles(contacts)), kept: true },
  seamBuckets: { per: "contacts" },
  blockCounts: { per: "contacts", length: blockCounters },
  blockStarts: { per: "contacts", length: blockCounters },
  constraints: { per: "contacts", length: inTiles },
  coldData: { per: "tallied contacts", kept: true },

  strikeLists: { per: "bouncing bodies" },
  candidates: { per: "bouncing contacts", length: withHeader },
  detours: { per: "detours", kept: true },
} satisfies Record<string, BufferSpec<Dimension>>;

export type BufferName = keyof typeof BUFFERS;
export type Buffers = BufferSet<BufferName, Dimension>;

/** Buffers that trade places in a flipped dispatch, as the sort's do for every digit. */
export const FLIPPED: Readonly<Partial<Record<string, string>>> = {
  sortItems: "spareSortItems",
  spareSortItems: "sortItems",
};

/** Names under which kernels borrow a buffer that is idle in their stage. Each stage writes what it reads there. */
export const BORROWED: Readonly<Partial<Record<string, BufferName>>> = {
  spareSortItems: "constraints",
  seams: "constraints",
  waiting: "constraints",
  parents: "colorMasks",
  islandMarks: "bids",
};
