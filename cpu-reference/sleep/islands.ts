import { isWoundOut } from "virtual:equations";
import { islandOfRoot } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, HAS_MOTOR, INERT, STALL_SHARE, TIME_TO_SLEEP } from "../../model/constants.ts";
import { bodyCountOf, bodyOf, isInForce } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { PairField, type PairList } from "../broad-phase/pair-list.ts";

/**
 * Puts to sleep each island whose bodies are all drowsy: still for long enough. An island is a set
 * of dynamic and kinematic bodies joined by contacts or joints. Contacts between two restless bodies are
 * passed over, since one restless member is enough to keep an island awake.
 */
export class Islands {
  /** A union-find forest over the awake bodies. */
  private parents = new Int32Array(0);
  private restless = new Uint8Array(0);

  update(model: Model, { pairs, live, liveCount }: PairList): void {
    const { activity } = model;
    const { islands } = activity;
    const { slots: awake, count: awakeCount } = activity.awake;
    const parents = (this.parents = withRoom(this.parents, model.bodies.slotCount));
    const restless = (this.restless = withRoom(this.restless, model.bodies.slotCount));
    let drowsyCount = 0;
    for (let i = 0; i < awakeCount; i++) {
      parents[awake[i]] = awake[i];
      restless[awake[i]] = isDrowsy(model, awake[i]) ? 0 : 1;
      drowsyCount += 1 - restless[awake[i]];
    }
    if (drowsyCount === 0) return;

    for (let i = 0; i < liveCount; i++) {
      const pair = live[i] * PairField.Stride;
      const a = pairs[pair + PairField.BodyA];
      const b = pairs[pair + PairField.BodyB];
      if (islands[a] !== INERT && islands[b] !== INERT && (isDrowsy(model, a) || isDrowsy(model, b)))
        this.join(islands, a, b);
    }
    this.joinJoints(model);
    for (let i = 0; i < awakeCount; i++) if (restless[awake[i]]) restless[this.rootOf(awake[i])] = 1;

    for (let i = 0; i < awakeCount; i++) {
      const root = this.rootOf(awake[i]);
      if (restless[root]) continue;
      const body = awake[i] * BodyField.Stride;
      activity.set(awake[i], islandOfRoot(root));
      activity.noteChange(awake[i], model.tick + 1);
      model.bodies.rows.fill(0, body + BodyField.VelocityX, body + BodyField.Spin + 1);
      model.bodies.rows.fill(0, body + BodyField.DeltaX, body + BodyField.Turn + 1);
    }
  }

  /** A motor that runs keeps its island awake, however slowly it turns. One that has stalled does not. */
  private joinJoints(model: Model): void {
    const joints = model.joints.rows;
    for (let joint = 0; joint < model.joints.slotCount * JointField.Stride; joint += JointField.Stride) {
      if (!isInForce(model, joint)) continue;
      let first = -1;
      for (let i = bodyCountOf(joints, joint) - 1; i >= 0; i--) {
        const body = bodyOf(joints, joint, i);
        if (model.activity.islands[body] === INERT) continue;
        if (first < 0) first = body;
        else this.join(model.activity.islands, body, first);
      }
      if (first >= 0 && isRunning(joints, joint)) this.restless[first] = 1;
    }
  }

  /** The lowest slot is the root, whatever the order. What leans on a body that is not awake is restless. */
  private join(islands: Int32Array, a: number, b: number): void {
    if (islands[a] !== AWAKE || islands[b] !== AWAKE) return void (this.restless[a] = this.restless[b] = 1);
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  /** Halves the path as it goes. */
  private rootOf(body: number): number {
    const { parents } = this;
    let node = body;
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  }
}

function isRunning(joints: Float64Array, joint: number): boolean {
  const flags = joints[joint + JointField.Flags];
  const speed = joints[joint + JointField.Speed];
  const strength = Math.max(joints[joint + JointField.MaxForce], joints[joint + JointField.MaxTorque]);
  if (!(flags & HAS_MOTOR) || speed === 0 || Math.abs(joints[joint + JointField.MotorLoad]) >= STALL_SHARE * strength)
    return false;
  return !isWoundOut(
    joints[joint + JointField.PaidOut],
    speed,
    joints[joint + JointField.Lower],
    joints[joint + JointField.Upper],
    flags,
  );
}

function isDrowsy(model: Model, slot: number): boolean {
  const stillTime = model.bodies.rows[slot * BodyField.Stride + BodyField.StillTime];
  return model.activity.islands[slot] === AWAKE && stillTime >= TIME_TO_SLEEP;
}
