import { BUCKETS_PER_SPARE } from "../../model/particles/constants.ts";
import { bucketCountFor } from "../../model/particles/fluid.ts";
import barriers from "../../shaders/particles/barriers.wgsl";
import countLoads from "../../shaders/particles/count-loads.wgsl";
import editBonds from "../../shaders/particles/edit-bonds.wgsl";
import edit from "../../shaders/particles/edit.wgsl";
import interact from "../../shaders/particles/interact.wgsl";
import kickBodies from "../../shaders/particles/kick-bodies.wgsl";
import list from "../../shaders/particles/list.wgsl";
import move from "../../shaders/particles/move.wgsl";
import pace from "../../shaders/particles/pace.wgsl";
import press from "../../shaders/particles/press.wgsl";
import pull from "../../shaders/particles/pull.wgsl";
import push from "../../shaders/particles/push.wgsl";
import report from "../../shaders/particles/report.wgsl";
import rigid from "../../shaders/particles/rigid.wgsl";
import sampleCrowds from "../../shaders/particles/sample-crowds.wgsl";
import sense from "../../shaders/particles/sense.wgsl";
import splash from "../../shaders/particles/splash.wgsl";
import depths from "../../shaders/particles/ties/depths.wgsl";
import pick from "../../shaders/particles/ties/pick.wgsl";
import tie from "../../shaders/particles/ties/tie.wgsl";
import untie from "../../shaders/particles/ties/untie.wgsl";
import touch from "../../shaders/particles/touch.wgsl";
import unlist from "../../shaders/particles/unlist.wgsl";
import weigh from "../../shaders/particles/weigh.wgsl";
import type { BufferSet, BufferSpec } from "../gpu/buffer-set.ts";
import { withHeader } from "../gpu/buffer-table.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import { Usage } from "../gpu/flags.ts";

/** The core kernels are compiled while a system is created, and the rest on first use. */
export const CORE_KERNELS = {
  edit,
  pace,
  countLoads,
  sampleCrowds,
  list,
  touch,
  weigh,
  interact,
  press,
  move,
  kickBodies,
};
export const KERNELS = {
  ...CORE_KERNELS,
  push,
  editBonds,
  rigid,
  report,
  barriers,
  pull,
  sense,
  splash,
  unlist,
};
export const TIE_KERNELS = { sampleCrowds, list, pick, tie, depths, unlist, untie };
export type BoundKernels = Readonly<Record<keyof typeof KERNELS, BoundKernel>>;

type Dimension =
  | "world"
  | "particles"
  | "bonded particles"
  | "bodies"
  | "particle groups"
  | "edits"
  | "bond edits"
  | "forces";

/** Every buffer of a system. Between substeps, the buckets and the sums are all zero. */
export const BUFFERS = {
  fluid: { per: "world", usage: Usage.Uniform },
  pacing: { per: "world", kept: true },
  splash: { per: "world" },
  particles: { per: "particles", kept: true, usage: Usage.Vertex },
  extras: { per: "particles", kept: true },
  senses: { per: "particles", kept: true },
  nears: { per: "particles" },
  touches: { per: "particles" },
  buckets: { per: "particles", length: (count) => bucketCountFor(count) * (1 + 2 / BUCKETS_PER_SPARE) },
  bonds: { per: "bonded particles", kept: true },
  bodySums: { per: "bodies", length: withHeader },
  groupSums: { per: "particle groups" },
  particleEdits: { per: "edits", length: withHeader },
  bondEdits: { per: "bond edits", length: withHeader },
  pushes: { per: "forces", length: withHeader },
} satisfies Record<string, BufferSpec<Dimension>>;

/** Those of a system whose particles the device ties. Their plan hides the system's from the kernels that tie. */
export const TIE_BUFFERS = {
  fluid: BUFFERS.fluid,
  marks: { per: "particles" },
  picks: { per: "particles" },
  depths: { per: "particles" },
  unties: { per: "edits", length: withHeader },
} satisfies Record<string, BufferSpec<Dimension>>;

export type FluidBuffers = BufferSet<keyof typeof BUFFERS, Dimension>;
