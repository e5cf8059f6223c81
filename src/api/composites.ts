import type { Aabb } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Body } from "./bodies.ts";
import type { Joint, JointType } from "./joints.ts";

export type Member = Body | Joint | Composite;

/** A group of bodies, joints and other composites. It has no effect on their motion. What is destroyed drops out. */
export interface Composite {
  label: string;
  userData: unknown;
  readonly destroyed: boolean;
  /** Its own members, in the order that they were added. */
  readonly members: readonly Member[];
  /** These two go through nested composites as well. */
  readonly bodies: readonly Body[];
  readonly joints: readonly Joint[];
  readonly aabb: Aabb;
  /** The centre of mass of its bodies, or with no mass the middle of its box. */
  readonly center: Vec2;

  add(...members: Member[]): void;
  /** The members live on. */
  remove(...members: Member[]): void;
  /** Everything with this label, at any depth. */
  find(label: string): Member[];
  /** The first of `bodies` with this label. */
  findBody(label: string): Body | undefined;
  /** The first of `joints` with this label, and of this type if one is given. */
  findJoint<Type extends JointType = JointType>(label: string, type?: Type): Joint<Type> | undefined;
  /** These three move ground anchors, mouse targets and anchors on the world too. `about` defaults to `center`. */
  translate(offset: Vec2): void;
  rotate(angle: number, about?: Vec2): void;
  /** Spreads the bodies along the world's axes, and stretches each along its own. Joints keep their anchors and slack. */
  scale(x: number, y: number, about?: Vec2): void;
  /** Destroys everything in it. A second call does nothing. */
  destroy(): void;
}

/** Four numbers for each body or joint, copy by copy, in the order of `composite.bodies` and `composite.joints`. */
export interface Observation<List = Float32Array> {
  /** x, y, cos and sin of each origin. These two have zeros for what is destroyed, as `joints` has. */
  readonly transforms: List;
  /** vx, vy, angular velocity and 0. */
  readonly velocities: List;
  /**
   * Its coordinate, the rate of that, its motor's torque or force, and the size of its reaction force. The coordinate is a
   * prismatic joint's translation, a distance or rope joint's length, 0 for a gear, and else its angle with whole turns.
   */
  readonly joints: List;
}

/** Copies of a composite, each in a space of its own. */
export interface Copies {
  readonly count: number;
  readonly destroyed: boolean;
  /** On the GPU: what `observe` gives, as buffers that are always at the latest step. They may be longer. */
  readonly gpu: Observation<GPUBuffer> | undefined;
  /** Copy 0 is the composite that was given. */
  at(copy: number): Composite;
  /**
   * One speed for each joint that had a motor at `replicate`, copy by copy. A `GPUBuffer` has them as f32, needs the usage
   * STORAGE or COPY_SRC, and is copied at the call. A change wakes its copy in the next step.
   */
  setMotorSpeeds(speeds: ArrayLike<number> | GPUBuffer): void;
  /** As of the call. It fetches nothing else, and no event is heard. */
  observe(): Promise<Observation>;
  /** Puts these copies, or all, back as they were at `replicate`, and makes again what they have lost. */
  reset(copies?: ArrayLike<number>): void;
  /** Destroys every copy, copy 0 too. A second call does nothing. */
  destroy(): void;
}
