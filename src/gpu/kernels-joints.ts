// The kernels of a world that has any joint, as it has during a drag.

export { default as editJoints } from "../../shaders/model/edit-joints.wgsl";
export { default as clearJointFilter } from "../../shaders/joints/collision-filter/clear.wgsl";
export { default as fillJointFilter } from "../../shaders/joints/collision-filter/list.wgsl";
export { default as applyJointFilter } from "../../shaders/joints/collision-filter/mark.wgsl";
export { default as wakeByJoints } from "../../shaders/sleep/wake/joints.wgsl";
export { default as holdJoints } from "../../shaders/coloring/hold-joints.wgsl";
export { default as stiffenJoints } from "../../shaders/joints/geometric-stiffness.wgsl";
export { default as prepareJoints } from "../../shaders/joints/prepare.wgsl";
export { default as solveWithJoints } from "../../shaders/joints/with-contacts.wgsl";
export { default as finishJoints } from "../../shaders/joints/finish.wgsl";
export { default as joinJoints } from "../../shaders/sleep/islands/join-joints.wgsl";
