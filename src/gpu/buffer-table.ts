import { OVERFLOW, SERIAL } from "../../model/constants.ts";
import { COLOR_BLOCK, OVERFLOW_WORDS, PYRAMID_FAN, SCAN_TILE, SORT_BLOCK } from "../../shaders/constants.ts";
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
  | "contacts"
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

const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;
export const blockCounters = (contacts: number): number => Math.ceil(contacts / COLOR_BLOCK) * (OVERFLOW + 1);
/** A geometric series, and room for each level to round up. */
const pyramidEntries = (leaves: number): number => Math.ceil(leaves / (PYRAMID_FAN - 1)) + 16;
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
  parents: { per: "bodies" },
  restless: { per: "bodies" },
  awake: { per: "bodies", length: withHeader, kept: true },
  drives: { per: "bodies" },
  motions: { per: "bodies", kept: true },
  leastInertias: { per: "bodies" },
  freeVelocities: { per: "bodies" },
  colorMasks: { per: "bodies" },
  bids: { per: "bodies" },
  overflow: { per: "bodies", length: (bodies) => OVERFLOW_WORDS * bodies },

  vertices: { per: "vertices", kept: true },

  joints: { per: "joints", kept: true },
  jointReadings: { per: "joints", kept: true },
  jointRows: { per: "joints", kept: true },
  jointOrder: { per: "joints", length: (joints) => joints + 2 * SERIAL },
  serialJoints: { per: "joints", length: (joints) => 2 * joints + 2, kept: true },
  jointFilter: { per: "filtered pairs" },

  colliders: { per: "colliders", kept: true },
  bounds: { per: "colliders", kept: true },
  sortItems: { per: "colliders" },
  spareSortItems: { per: "colliders" },
  sortRanks: { per: "colliders" },
  tallies: { per: "colliders", length: (keys) => roundUp(keys, SORT_BLOCK) },
  tileTotals: { per: "colliders", length: (keys) => Math.ceil(keys / SCAN_TILE) },
  nodes: { per: "colliders", length: (leaves) => 2 * leaves, kept: true },
  branchRanges: { per: "colliders", kept: true },
  pyramid: { per: "colliders", length: pyramidEntries },
  pairRanges: { per: "colliders", kept: true },
  formerPairRanges: { per: "colliders", kept: true },

  pairs: { per: "pairs", kept: true },
  formerPairs: { per: "pairs", kept: true },

  contacts: { per: "contacts", length: withHeader, kept: true },
  seams: { per: "contacts" },
  waiting: { per: "contacts" },
  blockCounts: { per: "contacts", length: blockCounters },
  blockStarts: { per: "contacts", length: blockCounters },
  constraints: { per: "contacts" },
  impulses: { per: "contacts", kept: true },
  coldData: { per: "contacts", kept: true },

  strikeLists: { per: "bouncing bodies" },
  candidates: { per: "bouncing contacts", length: withHeader },
  detours: { per: "detours", kept: true },
} satisfies Record<string, BufferSpec<Dimension>>;

export type BufferName = keyof typeof BUFFERS;
export type Buffers = BufferSet<BufferName, Dimension>;

/** Buffers that trade places in a flipped dispatch: the pair lists every step, the sort's every digit. */
export const FLIPPED: Readonly<Partial<Record<string, BufferName>>> = {
  pairs: "formerPairs",
  formerPairs: "pairs",
  pairRanges: "formerPairRanges",
  formerPairRanges: "pairRanges",
  sortItems: "spareSortItems",
  spareSortItems: "sortItems",
};
