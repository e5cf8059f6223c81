// The kernels that are compiled when a world first uses them.

export { default as editWorld } from "../../shaders/model/edit-world.wgsl";
export { default as forces } from "../../shaders/forces/forces.wgsl";
export { default as wakeByFields } from "../../shaders/forces/wake.wgsl";
export { default as recallPassages } from "../../shaders/narrow-phase/recall.wgsl";
export { default as letPass } from "../../shaders/narrow-phase/let-pass.wgsl";
export { default as sweepLeaves } from "../../shaders/continuous/swept-tree.wgsl";
export { default as stopAtMovers } from "../../shaders/continuous/stop/at-movers.wgsl";
export { default as listCandidates } from "../../shaders/solver/bounce/list.wgsl";
export { default as findStrikes } from "../../shaders/solver/bounce/find.wgsl";
export { default as resolveStrikes } from "../../shaders/solver/bounce/resolve.wgsl";
export { default as tallyStrikes } from "../../shaders/solver/bounce/tally.wgsl";
export { default as reportLostContacts } from "../../shaders/events/lost-contacts.wgsl";
export { default as reportContacts } from "../../shaders/events/contacts.wgsl";
export { default as touchSwitchedOff } from "../../shaders/events/switched-off.wgsl";
export { default as reportTurns } from "../../shaders/events/turns.wgsl";
export { default as reportCrossings } from "../../shaders/events/crossings.wgsl";
export { default as pickContacts } from "../../shaders/events/pick.wgsl";
export { default as listContacts } from "../../shaders/events/list.wgsl";
export { default as castRays } from "../../shaders/queries/cast-rays.wgsl";
export { default as followColliders } from "../../shaders/broad-phase/tree/follow.wgsl";
export { default as solveSerial } from "../../shaders/joints/serial.wgsl";
export { default as reportJoints } from "../../shaders/events/joints.wgsl";
