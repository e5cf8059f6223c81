import bounds from "../../shaders/broad-phase/bounds.wgsl";
import checkPairs from "../../shaders/broad-phase/check-pairs.wgsl";
import findPairs from "../../shaders/broad-phase/find-pairs.wgsl";
import rank from "../../shaders/broad-phase/radix-sort/rank.wgsl";
import reduce from "../../shaders/broad-phase/radix-sort/reduce.wgsl";
import scan from "../../shaders/broad-phase/radix-sort/scan.wgsl";
import scatter from "../../shaders/broad-phase/radix-sort/scatter.wgsl";
import sortKeys from "../../shaders/broad-phase/sort-keys.wgsl";
import fitBranches from "../../shaders/broad-phase/tree/fit-branches.wgsl";
import fitLeaves from "../../shaders/broad-phase/tree/fit-leaves.wgsl";
import link from "../../shaders/broad-phase/tree/link.wgsl";
import raisePyramid from "../../shaders/broad-phase/tree/raise-pyramid.wgsl";
import checkContacts from "../../shaders/coloring/check-contacts.wgsl";
import clearColors from "../../shaders/coloring/clear.wgsl";
import count from "../../shaders/coloring/count.wgsl";
import holdJoints from "../../shaders/coloring/hold-joints.wgsl";
import keep from "../../shaders/coloring/keep.wgsl";
import placeBlocks from "../../shaders/coloring/place-blocks.wgsl";
import round from "../../shaders/coloring/round.wgsl";
import curtail from "../../shaders/continuous/curtail.wgsl";
import stopAtStatics from "../../shaders/continuous/stop/at-statics.wgsl";
import stopBullets from "../../shaders/continuous/stop/bullets.wgsl";
import sweepLeaves from "../../shaders/continuous/swept-tree.wgsl";
import reportBodies from "../../shaders/events/bodies.wgsl";
import checkReports from "../../shaders/events/check-reports.wgsl";
import reportContacts from "../../shaders/events/contacts.wgsl";
import reportCrossings from "../../shaders/events/crossings.wgsl";
import reportJoints from "../../shaders/events/joints.wgsl";
import listContacts from "../../shaders/events/list.wgsl";
import reportLostContacts from "../../shaders/events/lost-contacts.wgsl";
import forces from "../../shaders/forces/forces.wgsl";
import rouseByFields from "../../shaders/forces/rouse.wgsl";
import finishJoints from "../../shaders/joints/finish.wgsl";
import clearMutes from "../../shaders/joints/mutes/clear.wgsl";
import listMutes from "../../shaders/joints/mutes/list.wgsl";
import markMutes from "../../shaders/joints/mutes/mark.wgsl";
import prepareJoints from "../../shaders/joints/prepare.wgsl";
import solveSerial from "../../shaders/joints/serial.wgsl";
import steadyJoints from "../../shaders/joints/steady.wgsl";
import pushWithJoints from "../../shaders/joints/with-contacts/push.wgsl";
import relaxWithJoints from "../../shaders/joints/with-contacts/relax.wgsl";
import warmStartWithJoints from "../../shaders/joints/with-contacts/warm-start.wgsl";
import editBodies from "../../shaders/model/edit-bodies.wgsl";
import editColliders from "../../shaders/model/edit-colliders.wgsl";
import editJoints from "../../shaders/model/edit-joints.wgsl";
import editVertices from "../../shaders/model/edit-vertices.wgsl";
import editWorld from "../../shaders/model/edit-world.wgsl";
import graft from "../../shaders/model/graft.wgsl";
import carry from "../../shaders/narrow-phase/carry.wgsl";
import collide from "../../shaders/narrow-phase/collide.wgsl";
import clearSeams from "../../shaders/narrow-phase/ghosts/clear.wgsl";
import listSeams from "../../shaders/narrow-phase/ghosts/list.wgsl";
import unwedge from "../../shaders/narrow-phase/ghosts/unwedge.wgsl";
import markGhosts from "../../shaders/narrow-phase/ghosts/mark.wgsl";
import castRays from "../../shaders/queries/cast-rays.wgsl";
import joinJoints from "../../shaders/sleep/islands/join-joints.wgsl";
import joinIslands from "../../shaders/sleep/islands/join.wgsl";
import lullIslands from "../../shaders/sleep/islands/lull.wgsl";
import markIslands from "../../shaders/sleep/islands/mark.wgsl";
import plantIslands from "../../shaders/sleep/islands/plant.wgsl";
import rouseContacts from "../../shaders/sleep/rouse/contacts.wgsl";
import rouseFormerContacts from "../../shaders/sleep/rouse/former-contacts.wgsl";
import rouseJoints from "../../shaders/sleep/rouse/joints.wgsl";
import settle from "../../shaders/sleep/settle.wgsl";
import bounce from "../../shaders/solver/bounce.wgsl";
import loadBodies from "../../shaders/solver/integrate/load-bodies.wgsl";
import integratePositions from "../../shaders/solver/integrate/positions.wgsl";
import storeBodies from "../../shaders/solver/integrate/store-bodies.wgsl";
import integrateVelocities from "../../shaders/solver/integrate/velocities.wgsl";
import prepare from "../../shaders/solver/prepare.wgsl";
import push from "../../shaders/solver/push.wgsl";
import relax from "../../shaders/solver/relax.wgsl";
import storeImpulses from "../../shaders/solver/store-impulses.wgsl";
import warmStart from "../../shaders/solver/warm-start.wgsl";

/** The kernels that most worlds need, in the order of a step. They are compiled while the world is created. */
export const CORE_KERNELS = {
  editBodies,
  editColliders,
  editVertices,
  rouseFormerContacts,
  bounds,
  sortKeys,
  rank,
  reduce,
  scan,
  scatter,
  link,
  fitLeaves,
  raisePyramid,
  fitBranches,
  findPairs,
  checkPairs,
  rouseContacts,
  collide,
  listSeams,
  markGhosts,
  clearSeams,
  unwedge,
  carry,
  clearColors,
  keep,
  round,
  count,
  placeBlocks,
  checkContacts,
  loadBodies,
  forces,
  prepare,
  warmStart,
  integrateVelocities,
  push,
  integratePositions,
  relax,
  stopAtStatics,
  curtail,
  storeBodies,
  settle,
  plantIslands,
  joinIslands,
  markIslands,
  lullIslands,
  reportBodies,
  checkReports,
};

/** The rest are compiled in the background, in this order. A drag with the mouse needs the joints' at once. */
export const KERNELS = {
  ...CORE_KERNELS,
  editJoints,
  clearMutes,
  listMutes,
  markMutes,
  rouseJoints,
  holdJoints,
  steadyJoints,
  prepareJoints,
  warmStartWithJoints,
  pushWithJoints,
  relaxWithJoints,
  solveSerial,
  finishJoints,
  joinJoints,
  reportJoints,
  editWorld,
  rouseByFields,
  sweepLeaves,
  stopBullets,
  bounce,
  storeImpulses,
  reportLostContacts,
  reportContacts,
  reportCrossings,
  listContacts,
  castRays,
};

/** It is bound to whichever buffer it is to write. */
export const GRAFT_KERNEL = graft;

export type KernelName = keyof typeof KERNELS;
