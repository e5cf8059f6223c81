import { measureAngle } from "../../model/joint-angle.ts";
import { JointField } from "../../model/joint-columns.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { add, cross, dot, length, normalize, rotate, subtract } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import type { Joint, JointType } from "../api/joints.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozen, frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { JointRecord } from "./joint-store.ts";
import { KINDS, motorChange, type ReadOut, type Values } from "./kinds.ts";

// Unlike `toWorldPoint`, this takes no offence at what lies beyond the range of given numbers.
const toWorld = (body: Body, local: Vec2): Vec2 => frozen(add(body.position, rotate(rotationOf(body.angle), local)));
const anchorOfA = ({ bodyA, values }: JointRecord): Vec2 => toWorld(bodyA, values.linearOffset ?? values.localAnchorA);
const anchorOfB = ({ bodyB, values }: JointRecord): Vec2 => toWorld(bodyB, values.localAnchorB);
const axisOf = ({ bodyA, values }: JointRecord): Vec2 => rotate(rotationOf(bodyA.angle), normalize(values.localAxis!));

function speedOf(record: JointRecord): number {
  const { bodyA, bodyB } = record;
  if (record.type !== "prismatic") return bodyB.angularVelocity - bodyA.angularVelocity;
  const axis = axisOf(record);
  const speedAtAnchor = ({ linearVelocity, angularVelocity, worldCenter }: Body): number =>
    dot(linearVelocity, axis) + angularVelocity * cross(subtract(anchorOfB(record), worldCenter), axis);
  return speedAtAnchor(bodyB) - speedAtAnchor(bodyA);
}

const READ_OUTS: Readonly<Record<ReadOut, (record: JointRecord) => unknown>> = {
  angle: (record) => record.remains?.[JointField.Angle] ?? measureAngle(record.world.model, record.slot),
  translation: (record) => dot(subtract(anchorOfB(record), anchorOfA(record)), axisOf(record)),
  speed: speedOf,
  motorForce: (record) => record.field(JointField.MotorLoad),
  motorTorque: (record) => record.field(JointField.MotorLoad),
  currentLength: (record) => length(subtract(anchorOfB(record), anchorOfA(record))),
  lengthA: (record) => length(subtract(anchorOfA(record), record.values.groundAnchorA!)),
  lengthB: (record) => length(subtract(anchorOfB(record), record.values.groundAnchorB!)),
  jointA: ({ sides }) => sides[0].handle,
  jointB: ({ sides }) => sides[1].handle,
  body: ({ bodyB }) => bodyB,
};

export function pulleyLength(bodyA: Body, bodyB: Body, values: Partial<Values>): number {
  const lengthA = length(subtract(toWorld(bodyA, values.localAnchorA!), values.groundAnchorA!));
  return lengthA + values.ratio! * length(subtract(toWorld(bodyB, values.localAnchorB!), values.groundAnchorB!));
}

const PULLEY_GEOMETRY = ["ratio", "groundAnchorA", "groundAnchorB", "localAnchorA", "localAnchorB"];

function setValue(record: JointRecord, key: keyof Values, value: unknown): void {
  const { world, type, values } = record;
  if (record.handle.destroyed) {
    throw new ScreeError("destroyed", `joint.${key}: joint ${record.id} is destroyed. Check joint.destroyed first.`);
  }
  world.assertOpen(`joint.${key}`);
  const motor =
    key === "motor" && value !== undefined && values.motor && motorChange(values.motor, value, "joint.motor");
  const whole = motor ? { ...values.motor, ...motor } : value;
  const changes: Partial<Values> = { [key]: KINDS[type].properties[key]!(whole, `joint.${key}`) };
  if (key === "label" || key === "userData") return void Object.assign(values, changes);
  if (changes.spring?.target !== undefined) changes.target = changes.spring.target;
  if (key === "target" && values.spring?.target !== undefined)
    changes.spring = Object.freeze({ ...values.spring, target: value as number });
  if (type === "pulley" && PULLEY_GEOMETRY.includes(key))
    changes.length = pulleyLength(record.bodyA, record.bodyB, { ...values, ...changes });
  world.joints.change(record, changes, key === "motor" && (!motor || "speed" in motor));
}

/** What the handles of all joints have. Each type's class adds its own properties and read-outs. */
export class JointHandle {
  readonly id: number;
  readonly type: JointType;
  readonly bodyA: Body;
  readonly bodyB: Body;
  readonly #record: JointRecord;

  static classOf(type: JointType): typeof JointHandle {
    const Handle = class extends JointHandle {};
    for (const key of Object.keys(KINDS[type].properties) as (keyof Values)[]) {
      Object.defineProperty(Handle.prototype, key, {
        configurable: true,
        get(this: JointHandle) {
          return this.#record.values[key];
        },
        set(this: JointHandle, value: unknown) {
          setValue(this.#record, key, value);
        },
      });
    }
    for (const key of KINDS[type].readOuts) {
      Object.defineProperty(Handle.prototype, key, {
        configurable: true,
        get(this: JointHandle) {
          return READ_OUTS[key](this.#record);
        },
      });
    }
    const own = Object.keys(KINDS[type].properties).filter(
      (key) => !(key in KINDS.gear.properties) && !key.startsWith("local"),
    );
    nameHandles(Handle, "Joint", [
      "id",
      "type",
      "label",
      "bodyA",
      "bodyB",
      ...own,
      ...KINDS[type].readOuts,
      "userData",
    ]);
    return Handle;
  }

  constructor(record: JointRecord) {
    this.#record = record;
    this.id = record.id;
    this.type = record.type;
    this.bodyA = record.bodyA;
    this.bodyB = record.bodyB;
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#record.remains !== undefined || this.#record.world.isDestroyed;
  }

  get anchorA(): Vec2 {
    const { target } = this.#record.values;
    return typeof target === "object" ? target : anchorOfA(this.#record);
  }

  get anchorB(): Vec2 {
    return anchorOfB(this.#record);
  }

  get reactionForce(): Vec2 {
    return frozenVec2(this.#record.field(JointField.ForceX), this.#record.field(JointField.ForceY));
  }

  get reactionTorque(): number {
    return this.#record.field(JointField.Torque);
  }

  destroy(): void {
    const { world } = this.#record;
    if (this.destroyed) return;
    world.assertOpen("joint.destroy");
    world.joints.destroy(this.#record);
    world.handlers.flush();
  }
}

const CLASSES = new Map((Object.keys(KINDS) as JointType[]).map((type) => [type, JointHandle.classOf(type)]));

export function handleOf(record: JointRecord): Joint {
  // The properties that make it a Joint are defined at run time, where the compiler cannot see them.
  return new (CLASSES.get(record.type)!)(record) as unknown as Joint;
}
