import type { Vec2 } from "../input/vec2.ts";
import type { Body } from "./bodies.ts";
import type { UserDataOf } from "./user-data.ts";

export interface Limit {
  readonly lower: number;
  readonly upper: number;
}

/** It swings at `hertz` whatever the masses. One of 0 hertz is no spring. */
export interface Spring {
  readonly hertz: number;
  /** 1 just fails to overshoot. Default 0. */
  readonly dampingRatio?: number;
}

export interface TargetedSpring extends Spring {
  /** Another way to give the joint's `target`. */
  readonly target?: number;
}

export interface TorqueMotor {
  /** rad/s. */
  readonly speed: number;
  readonly maxTorque: number;
}

export interface ForceMotor {
  /** m/s. */
  readonly speed: number;
  readonly maxForce: number;
}

/** What every joint has, as options and as properties. */
interface CommonValues {
  /** Whether its two bodies collide. Default false. */
  collideConnected: boolean;
  /** It is destroyed, with a "jointBreak" event, once its reaction exceeds this, N. Default Infinity. */
  breakForce: number;
  /** Likewise, N·m. */
  breakTorque: number;
  label: string;
  userData: UserDataOf<"joint">;
}

interface Anchored {
  /** In each body's frame. As options they take the place of anchors in the world. */
  localAnchorA: Vec2;
  localAnchorB: Vec2;
}

interface Angled extends Anchored {
  /** The angle of B less that of A at which the joint's own is 0. Default: as they stand. */
  referenceAngle: number;
}

interface Sliding extends Angled {
  /** In A's frame. */
  localAxis: Vec2;
  /** Of the translation, m. */
  limit: Limit | undefined;
}

interface Driven<Motor> {
  get motor(): Motor | undefined;
  /** Keys that are left out keep their values. */
  set motor(motor: Partial<Motor> | undefined);
}

/** Each type's own options. All are properties too, and setting one wakes the bodies. */
interface JointValues {
  /** A rod. With a spring, a limit or a motor, its length can change. */
  distance: Anchored & Driven<ForceMotor> & { length: number; spring: Spring | undefined; limit: Limit | undefined };
  /** A hinge. Its limit and target are angles, and may lie beyond half a turn. */
  revolute: Angled &
    Driven<TorqueMotor> & {
      limit: Limit | undefined;
      spring: TargetedSpring | undefined;
      target: number;
    };
  /** A slide that does not turn. */
  prismatic: Sliding & Driven<ForceMotor> & { spring: TargetedSpring | undefined; target: number };
  /** B turns freely and slides along the axis, which is its suspension. */
  wheel: Sliding & Driven<TorqueMotor> & { spring: Spring | undefined };
  /** Rigid, but where it has a spring. */
  weld: Angled & { linearSpring: Spring | undefined; angularSpring: Spring | undefined };
  /** Its motor is a winch, which starts from the length that it has. A positive speed pays out, up to `maxLength`. */
  rope: Anchored & Driven<ForceMotor> & { maxLength: number };
  /** Holds lengthA + ratio · lengthB at `length`, which follows a change of the ratio or of any anchor. */
  pulley: Anchored & { groundAnchorA: Vec2; groundAnchorB: Vec2; ratio: number; length: number };
  /** Holds jointA's angle or translation, plus `ratio` times jointB's, as it is. */
  gear: { ratio: number };
  /** Resists all motion between its bodies. */
  friction: Anchored & { maxForce: number; maxTorque: number };
  /** Drives B's origin and angle toward these offsets, in A's frame. */
  motor: { linearOffset: Vec2; angularOffset: number; maxForce: number; maxTorque: number };
  /** Pulls the point of its body that was first at `target` toward wherever that is now. */
  mouse: { target: Vec2; maxForce: number; spring: Spring | undefined; localAnchorB: Vec2 };
}

export type JointType = keyof JointValues;

interface TwoBodies {
  /** Default: the world. */
  bodyA?: Body;
  bodyB: Body;
}

/** In the world, at creation. Default: B's origin. */
type OneAnchor = TwoBodies & { anchor?: Vec2 };
/** In the world, at creation. Default: each body's origin. */
type TwoAnchors = TwoBodies & { anchorA?: Vec2; anchorB?: Vec2 };

/** The options that place a joint. */
interface Placements {
  distance: TwoAnchors;
  revolute: OneAnchor;
  /** Default axis: +x. */
  prismatic: OneAnchor & { axis?: Vec2 };
  /** Default axis: +y. */
  wheel: OneAnchor & { axis?: Vec2 };
  weld: OneAnchor;
  rope: TwoAnchors;
  pulley: TwoAnchors & { groundAnchorA: Vec2; groundAnchorB: Vec2 };
  gear: { jointA: Joint<"revolute" | "prismatic">; jointB: Joint<"revolute" | "prismatic"> };
  friction: OneAnchor;
  motor: TwoBodies;
  mouse: { body: Body; target: Vec2 };
}

export type JointOptions<Type extends JointType = JointType> = {
  [Key in Type]: { type: Key } & Placements[Key] & Partial<JointValues[Key] & CommonValues>;
}[Type];

interface Turning {
  /** Of B against A, with whole turns, rad. */
  readonly angle: number;
  /** rad/s. */
  readonly speed: number;
  readonly motorTorque: number;
}

interface Spanning {
  /** From anchor to anchor, m. */
  readonly currentLength: number;
  readonly motorForce: number;
}

interface ReadOuts {
  distance: Spanning;
  rope: Spanning;
  revolute: Turning;
  prismatic: { readonly translation: number; readonly speed: number; readonly motorForce: number };
  wheel: Turning & { readonly translation: number };
  pulley: { readonly lengthA: number; readonly lengthB: number };
  gear: Readonly<Placements["gear"]>;
  mouse: { readonly body: Body };
}

/** A destroyed joint's getters return their last values. Its setters throw. */
interface CommonJoint extends CommonValues {
  readonly id: number;
  readonly destroyed: boolean;
  /** A gear has the B of each of its joints, and a mouse joint has its body twice. The world is a static body with no fixture. */
  readonly bodyA: Body;
  readonly bodyB: Body;
  /** In the world, now. */
  readonly anchorA: Vec2;
  readonly anchorB: Vec2;
  /** On B at its anchor: the mean over the last step, N and N·m. */
  readonly reactionForce: Vec2;
  readonly reactionTorque: number;
  /** Also destroys the gears that it is part of. A second call does nothing. */
  destroy(): void;
}

export type Joint<Type extends JointType = JointType> = {
  [Key in Type]: { readonly type: Key } & CommonJoint &
    JointValues[Key] &
    (Key extends keyof ReadOuts ? ReadOuts[Key] : unknown);
}[Type];
