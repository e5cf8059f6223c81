import { length, subtract } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import type { JointType } from "../api/joints.ts";
import { anything, invalid, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { JointRecord } from "../joints/joint-store.ts";
import { pulleyLength } from "../joints/joint.ts";
import { JOINT_TYPES, jointType, KINDS, type Values } from "../joints/kinds.ts";
import type { Registry } from "./registry.ts";

const NAME = "createJoint: options";
const CHECKS = new Map(
  JOINT_TYPES.map((type) => [type, options({ type: anything, ...KINDS[type].placement, ...KINDS[type].properties })]),
);
const COMMON = { collideConnected: false, breakForce: Infinity, breakTorque: Infinity, label: "" };
/** Unless it is told otherwise, a mouse or motor joint can accelerate its body by this much, m/s² and rad/s². */
const AMPLE_ACCELERATION = 1000;
const MOUSE_SPRING = Object.freeze({ hertz: 5, dampingRatio: 0.7 });

type Given = Partial<Values> &
  Partial<Record<"anchor" | "anchorA" | "anchorB" | "axis", Vec2>> &
  Partial<Record<"type" | "body" | "bodyA" | "bodyB" | "jointA" | "jointB", unknown>>;

/** The values that a joint has unless they are given. They follow the poses that getters show. */
function defaultsOf(type: JointType, a: Body, b: Body, given: Given, unit: number): Partial<Values> {
  if (type === "gear") return { ratio: 1 };
  const maxForce = AMPLE_ACCELERATION * unit * b.mass;
  if (type === "mouse")
    return { localAnchorB: b.toLocalPoint(vector(given.target, `${NAME}.target`)), maxForce, spring: MOUSE_SPRING };
  if (type === "motor") {
    const maxTorque = AMPLE_ACCELERATION * b.inertia;
    return { linearOffset: a.toLocalPoint(b.position), angularOffset: b.angle - a.angle, maxForce, maxTorque };
  }
  const hasOneAnchor = "anchor" in KINDS[type].placement;
  // One local anchor alone places the other too.
  const shared =
    given.anchor ??
    (given.localAnchorA ? a.toWorldPoint(given.localAnchorA) : b.toWorldPoint(given.localAnchorB ?? ZERO));
  const localAnchorA = given.localAnchorA ?? a.toLocalPoint(hasOneAnchor ? shared : (given.anchorA ?? a.position));
  const localAnchorB = given.localAnchorB ?? b.toLocalPoint(hasOneAnchor ? shared : (given.anchorB ?? b.position));
  const anchors = { localAnchorA, localAnchorB };
  const span = length(subtract(b.toWorldPoint(localAnchorB), a.toWorldPoint(localAnchorA)));
  if (type === "distance") return { ...anchors, length: span };
  if (type === "rope") return { ...anchors, maxLength: span };
  if (type === "friction") return { ...anchors, maxForce: 0, maxTorque: 0 };
  if (type === "pulley")
    return { ...anchors, ratio: 1, length: pulleyLength(a, b, { ...anchors, ratio: 1, ...given }) };
  const target = "target" in KINDS[type].properties ? { target: given.spring?.target ?? 0 } : {};
  const angled = { ...anchors, ...target, referenceAngle: b.angle - a.angle };
  if (type === "revolute" || type === "weld") return angled;
  return { ...angled, localAxis: a.toLocalVector(given.axis ?? (type === "wheel" ? { x: 0, y: 1 } : { x: 1, y: 0 })) };
}

export function createJoint(registry: Registry, settings: unknown): JointRecord {
  if (typeof settings !== "object" || settings === null) throw invalid(NAME, settings, "an object of options");
  const type = jointType((settings as Given).type, `${NAME}.type`);
  const given = CHECKS.get(type)!(settings, NAME) as Given;
  const bodyOf = (key: "body" | "bodyA" | "bodyB"): Body => {
    const slot = registry.slotOf(given[key], `${NAME}.${key}`);
    if (slot >= 0) return registry.body(slot);
    throw new ScreeError("destroyed", `${NAME}.${key} is destroyed. Give a live body.`);
  };
  const sideOf = (key: "jointA" | "jointB"): JointRecord => {
    const side = registry.joints.recordOf(given[key], `${NAME}.${key}`);
    if (side.type === "revolute" || side.type === "prismatic") return side;
    throw invalid(`${NAME}.${key}.type`, side.type, "a revolute or prismatic joint");
  };

  const sides = type === "gear" ? [sideOf("jointA"), sideOf("jointB")] : [];
  const bodyB = sides.at(1)?.bodyB ?? bodyOf(type === "mouse" ? "body" : "bodyB");
  if (type === "pulley")
    for (const key of ["groundAnchorA", "groundAnchorB"] as const) vector(given[key], `${NAME}.${key}`);
  const isToWorld = type !== "mouse" && type !== "gear" && given.bodyA === undefined;
  registry.reserve("createJoint", Number(isToWorld), 0, [], 1);
  const bodyA = isToWorld
    ? registry.body(registry.bodies.ground())
    : (sides.at(0)?.bodyB ?? bodyOf(type === "mouse" ? "body" : "bodyA"));
  if (type === "gear" ? sides[0] === sides[1] : type !== "mouse" && bodyA === bodyB) {
    const kind = type === "gear" ? "joint" : "body";
    throw new ScreeError(
      "invalid-argument",
      `${NAME}.${kind}A and ${kind}B are the same ${kind}. Give two different ones.`,
    );
  }
  const properties = Object.entries(given).filter(([key]) => key in KINDS[type].properties);
  const values: Values = {
    ...COMMON,
    localAnchorA: sides.at(0)?.values.localAnchorB ?? ZERO,
    localAnchorB: sides.at(1)?.values.localAnchorB ?? ZERO,
    ...defaultsOf(type, bodyA, bodyB, given, registry.model.unit),
    ...Object.fromEntries(properties),
  };
  return registry.joints.create(type, bodyA, bodyB, sides, values);
}
