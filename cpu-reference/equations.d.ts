// The equations as the CPU engine calls them. The build inlines all that they call, so they allocate nothing.

declare module "virtual:equations" {
  /** Each record but the plan is given as an array, and the start of its row in that. */
  type Arguments<List> = List extends [infer First, ...infer Rest]
    ? [
        ...(First extends number | boolean | import("../equations/plan.ts").Plan ? [First] : [Float64Array, number]),
        ...Arguments<Rest>,
      ]
    : [];
  type OnRows<F> = F extends (...list: infer List) => infer Result ? (...list: Arguments<List>) => Result : never;

  export const beginMotion: OnRows<typeof import("../equations/motion.ts").beginMotion>;
  export const integrate: OnRows<typeof import("../equations/motion.ts").integrate>;
  export const limitVelocity: OnRows<typeof import("../equations/motion.ts").limitVelocity>;
  export const endMotion: OnRows<typeof import("../equations/motion.ts").endMotion>;
  export const mixMaterials: OnRows<typeof import("../equations/contacts/material.ts").mixMaterials>;
  export const prepareContact: OnRows<typeof import("../equations/contacts/prepare.ts").prepareContact>;
  export const storeContact: OnRows<typeof import("../equations/contacts/prepare.ts").storeContact>;
  export const startContact: OnRows<typeof import("../equations/contacts/warm-start.ts").startContact>;
  export const solveContact: OnRows<typeof import("../equations/contacts/solve.ts").solveContact>;
  export const beginRest: OnRows<typeof import("../equations/contacts/rest.ts").beginRest>;
  export const addStrain: OnRows<typeof import("../equations/contacts/rest.ts").addStrain>;
  export const advanceBlow: OnRows<typeof import("../equations/contacts/collision.ts").advanceBlow>;
  export const placeJoint: OnRows<typeof import("../equations/joints/prepare.ts").placeJoint>;
  export const readJoint: OnRows<typeof import("../equations/joints/prepare.ts").readJoint>;
  export const tuneJoint: OnRows<typeof import("../equations/joints/prepare.ts").tuneJoint>;
  export const startJoint: OnRows<typeof import("../equations/joints/prepare.ts").startJoint>;
  export const keepJoint: OnRows<typeof import("../equations/joints/prepare.ts").keepJoint>;
  export const addGeometricStiffness: OnRows<typeof import("../equations/joints/prepare.ts").addGeometricStiffness>;
  export const solveJoint: OnRows<typeof import("../equations/joints/solve.ts").solveJoint>;
  export const solveHinge: OnRows<typeof import("../equations/joints/hinge.ts").solveHinge>;
  export const isWoundOut: OnRows<typeof import("../equations/joints/cords.ts").isWoundOut>;
  export const measureGearSide: OnRows<typeof import("../equations/joints/gear.ts").measureGearSide>;
  export const weighGearParts: OnRows<typeof import("../equations/joints/gear.ts").weighGearParts>;
  export const solveGear: OnRows<typeof import("../equations/joints/gear.ts").solveGear>;
  export const applyGearPart: OnRows<typeof import("../equations/joints/gear.ts").applyGearPart>;
}
