import type { StepPlan } from "../../model/step-plan.ts";
import { MotionField } from "../solver/state.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/**
 * Two bodies as one joint sees them, and the ways in which a joint can act on them.
 *
 * A row is one direction J = (jA, jB) in the bodies' velocities (x, y, spin). With its error C, its
 * speed Ċ = jA · vA + jB · vB, its response K = J M⁻¹ Jᵀ and its impulse λ:
 *
 *   Δλ = -massScale · (Ċ + bias) / K - (1 - massScale) · λ
 *
 * A rigid row is a stiff spring while pushing, with bias = biasRate · C, and has neither while relaxing.
 * Numbers pass between the methods in fields, since arguments would be boxed.
 */
export class Coupling {
  rows: Float64Array = new Float64Array(0);
  /** The start of the joint's row. */
  row = 0;
  /** The step's own numbers. */
  substepRate = 0;
  rigidBiasRate = 0;
  rigidMassScale = 1;

  inverseMassA = 0;
  inverseMassB = 0;
  inverseInertiaA = 0;
  inverseInertiaB = 0;
  velocityAX = 0;
  velocityAY = 0;
  spinA = 0;
  velocityBX = 0;
  velocityBY = 0;
  spinB = 0;

  /** The geometry now. The gap leads from anchor A to anchor B. */
  armAX = 0;
  armAY = 0;
  armBX = 0;
  armBY = 0;
  gapX = 0;
  gapY = 0;
  axisX = 0;
  axisY = 0;
  angle = 0;

  /** The row in hand, its coordinate, and 1 / K. */
  ax = 0;
  ay = 0;
  az = 0;
  bx = 0;
  by = 0;
  bz = 0;
  coordinate = 0;
  mass = 0;
  /** The terms of the next solve. */
  bias = 0;
  biasY = 0;
  massScale = 1;
  /** For a point: a spring's compliance, over the sum of the inverse masses. */
  give = 0;
  least = 0;
  most = 0;

  begin(rows: Float64Array, { substep, jointSoftness }: StepPlan, useBias: boolean): void {
    this.rows = rows;
    this.substepRate = 1 / substep;
    this.rigidBiasRate = useBias ? jointSoftness.biasRate : 0;
    this.rigidMassScale = useBias ? jointSoftness.massScale : 1;
  }

  load({ links, rows, turns }: JointState, jointIndex: number, motions: Float64Array): void {
    const row = (this.row = jointIndex * JointRowField.Stride);
    const slotA = links[jointIndex * JointLinkField.Stride + JointLinkField.BodyA];
    const slotB = links[jointIndex * JointLinkField.Stride + JointLinkField.BodyB];
    const a = slotA * MotionField.Stride;
    const b = slotB * MotionField.Stride;
    this.inverseMassA = motions[a + MotionField.InverseMass];
    this.inverseMassB = motions[b + MotionField.InverseMass];
    this.inverseInertiaA = motions[a + MotionField.InverseInertia];
    this.inverseInertiaB = motions[b + MotionField.InverseInertia];
    this.velocityAX = motions[a + MotionField.VelocityX];
    this.velocityAY = motions[a + MotionField.VelocityY];
    this.spinA = motions[a + MotionField.Spin];
    this.velocityBX = motions[b + MotionField.VelocityX];
    this.velocityBY = motions[b + MotionField.VelocityY];
    this.spinB = motions[b + MotionField.Spin];

    const cosA = turns[2 * slotA];
    const sinA = turns[2 * slotA + 1];
    const cosB = turns[2 * slotB];
    const sinB = turns[2 * slotB + 1];
    this.armAX = cosA * rows[row + JointRowField.ArmAX] - sinA * rows[row + JointRowField.ArmAY];
    this.armAY = sinA * rows[row + JointRowField.ArmAX] + cosA * rows[row + JointRowField.ArmAY];
    this.armBX = cosB * rows[row + JointRowField.ArmBX] - sinB * rows[row + JointRowField.ArmBY];
    this.armBY = sinB * rows[row + JointRowField.ArmBX] + cosB * rows[row + JointRowField.ArmBY];
    this.axisX = cosA * rows[row + JointRowField.AxisX] - sinA * rows[row + JointRowField.AxisY];
    this.axisY = sinA * rows[row + JointRowField.AxisX] + cosA * rows[row + JointRowField.AxisY];
    const shiftX = motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX];
    const shiftY = motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY];
    this.gapX = rows[row + JointRowField.OffsetX] + shiftX + this.armBX - this.armAX;
    this.gapY = rows[row + JointRowField.OffsetY] + shiftY + this.armBY - this.armAY;
    this.angle = rows[row + JointRowField.Angle] + motions[b + MotionField.Turn] - motions[a + MotionField.Turn];
  }

  store({ links }: JointState, jointIndex: number, motions: Float64Array): void {
    const a = links[jointIndex * JointLinkField.Stride + JointLinkField.BodyA] * MotionField.Stride;
    const b = links[jointIndex * JointLinkField.Stride + JointLinkField.BodyB] * MotionField.Stride;
    if (this.inverseMassA !== 0) {
      motions[a + MotionField.VelocityX] = this.velocityAX;
      motions[a + MotionField.VelocityY] = this.velocityAY;
      motions[a + MotionField.Spin] = this.spinA;
    }
    if (this.inverseMassB === 0) return;
    motions[b + MotionField.VelocityX] = this.velocityBX;
    motions[b + MotionField.VelocityY] = this.velocityBY;
    motions[b + MotionField.Spin] = this.spinB;
  }

  /** The row of B's turning against A. */
  takeAngle(): void {
    this.ax = this.ay = this.bx = this.by = 0;
    this.az = -1;
    this.bz = 1;
    this.coordinate = this.angle;
    this.weigh();
  }

  /** The row of anchor B's sliding along the axis, or across it. The axis is fixed in A. */
  takeSlide(isAcross: boolean): void {
    const x = (this.bx = isAcross ? -this.axisY : this.axisX);
    const y = (this.by = isAcross ? this.axisX : this.axisY);
    this.ax = -x;
    this.ay = -y;
    this.az = (this.armAY + this.gapY) * x - (this.armAX + this.gapX) * y;
    this.bz = this.armBX * y - this.armBY * x;
    this.coordinate = this.gapX * x + this.gapY * y;
    this.weigh();
  }

  weigh(): void {
    const response =
      this.inverseMassA * (this.ax * this.ax + this.ay * this.ay) +
      this.inverseMassB * (this.bx * this.bx + this.by * this.by) +
      this.inverseInertiaA * this.az * this.az +
      this.inverseInertiaB * this.bz * this.bz;
    this.mass = response > 0 ? 1 / response : 0;
  }

  /** Solves the row in hand for the impulse in `field`, which stays between `least` and `most`. */
  solveRow(field: JointRowField): void {
    const former = this.rows[this.row + field];
    const speed =
      this.ax * this.velocityAX +
      this.ay * this.velocityAY +
      this.az * this.spinA +
      this.bx * this.velocityBX +
      this.by * this.velocityBY +
      this.bz * this.spinB;
    const wanted = this.massScale * (former - this.mass * (speed + this.bias));
    const impulse = wanted < this.least ? this.least : wanted > this.most ? this.most : wanted;
    const change = impulse - former;
    this.rows[this.row + field] = impulse;
    this.velocityAX += this.inverseMassA * this.ax * change;
    this.velocityAY += this.inverseMassA * this.ay * change;
    this.spinA += this.inverseInertiaA * this.az * change;
    this.velocityBX += this.inverseMassB * this.bx * change;
    this.velocityBY += this.inverseMassB * this.by * change;
    this.spinB += this.inverseInertiaB * this.bz * change;
  }

  /** Solves the two rows that keep the anchors together as one, for an impulse no larger than `most`. */
  solvePoint(): void {
    const { rows, row, armAX, armAY, armBX, armBY, inverseInertiaA, inverseInertiaB, massScale } = this;
    const linear = this.inverseMassA + this.inverseMassB;
    const give = linear * this.give;
    const xx = linear + give + inverseInertiaA * armAY * armAY + inverseInertiaB * armBY * armBY;
    const yy = linear + give + inverseInertiaA * armAX * armAX + inverseInertiaB * armBX * armBX;
    const xy = -inverseInertiaA * armAX * armAY - inverseInertiaB * armBX * armBY;
    const inverse = linear > 0 ? 1 / (xx * yy - xy * xy) : 0;
    const formerX = rows[row + JointRowField.HoldX];
    const formerY = rows[row + JointRowField.HoldY];
    const speedX =
      give * formerX + this.velocityBX - this.spinB * armBY - this.velocityAX + this.spinA * armAY + this.bias;
    const speedY =
      give * formerY + this.velocityBY + this.spinB * armBX - this.velocityAY - this.spinA * armAX + this.biasY;
    let x = massScale * (formerX - inverse * (yy * speedX - xy * speedY));
    let y = massScale * (formerY - inverse * (xx * speedY - xy * speedX));
    if (x * x + y * y > this.most * this.most) {
      const share = this.most / Math.sqrt(x * x + y * y);
      x *= share;
      y *= share;
    }
    rows[row + JointRowField.HoldX] = x;
    rows[row + JointRowField.HoldY] = y;
    x -= formerX;
    y -= formerY;
    this.velocityAX -= this.inverseMassA * x;
    this.velocityAY -= this.inverseMassA * y;
    this.spinA -= inverseInertiaA * (armAX * y - armAY * x);
    this.velocityBX += this.inverseMassB * x;
    this.velocityBY += this.inverseMassB * y;
    this.spinB += inverseInertiaB * (armBX * y - armBY * x);
  }
}
