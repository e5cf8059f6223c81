import { CROSSED, FEATURE_TOLERANCE, MAX_BLOWS, MIN_BLOW_SHARE, MIN_PUSH_SPEED } from "../../../model/constants.ts";
import { isInRange } from "../../../model/finite.ts";
import { restitutionThresholdOf, type StepPlan } from "../../../model/step-plan.ts";
import { DriveField, type Forces } from "../../forces/forces.ts";
import { BlowField, Collision, MoverField } from "../collision.ts";
import { TurnField } from "../detours.ts";
import {
  ColdField,
  constraintAt,
  ConstraintField,
  LinkField,
  MotionField,
  RowField,
  type SolverState,
  VelocityField,
} from "../state.ts";
import { CandidateField, type Gauge, NO_ENTRY, type Strikes, TallyField } from "./strikes.ts";

/**
 * Resolves the strikes of one round, in groups that share no body.
 *
 * A body ranks by how many contacts strike it, then by its slot. One that outranks all that it strikes is a hub, and
 * each of those joins it unless it strikes a higher one. A group's collision has its hub's strikes, and the contacts of
 * all its bodies with what cannot yield. The rest wait for a later round, and lose nothing by it.
 *
 * For the collision is taken back to when it happened, a time τ ago, with the velocities of that time. A change Δv then
 * has moved its body by Δv τ since.
 */
export class Resolver {
  private readonly collision = new Collision();
  /** The body of each mover, and the candidate of each blow. */
  private readonly bodies = new Int32Array(MAX_BLOWS + 2);
  private bodyCount = 0;
  private readonly chosen = new Int32Array(MAX_BLOWS);
  /** τ, s. */
  private delay = 0;
  /** The least of its contacts. */
  private speedScale = 1;

  constructor(
    private readonly state: SolverState,
    private readonly strikes: Strikes,
    private readonly gauge: Gauge,
  ) {}

  /** `moves` counts the substeps that are over. */
  resolve(forces: Forces, plan: StepPlan, moves: number): void {
    const { listed, listedCount, strikeCounts } = this.strikes;
    for (let i = 0; i < listedCount; i++) {
      const hub = listed[i];
      if (strikeCounts[hub] === 0 || this.leaderOf(hub) !== hub) continue;
      this.gather(hub);
      if (!this.describe(plan)) continue;
      this.rewindForces(forces, plan);
      this.collide(plan, moves);
    }
  }

  private constraintOf(entry: number): number {
    return this.strikes.candidates[(entry >> 1) * CandidateField.Stride + CandidateField.Constraint];
  }

  /** The body on the far side of an entry's contact, or -1 if that cannot yield. */
  private partnerOf(entry: number): number {
    const { links, motions } = this.state;
    const motion = links[this.constraintOf(entry) * LinkField.Stride + LinkField.MotionB - (entry & 1)];
    return motions[motion + MotionField.InverseMass] === 0 ? -1 : motion / MotionField.Stride;
  }

  /** The highest of a body and those that it strikes. */
  private leaderOf(body: number): number {
    const { strikes } = this;
    const { heads, strikeCounts } = strikes;
    let leader = body;
    for (let entry = heads[body] - 1; entry !== NO_ENTRY; entry = strikes.next(entry)) {
      const partner = this.partnerOf(entry);
      if (partner >= 0 && (strikeCounts[partner] - strikeCounts[leader] || partner - leader) > 0) leader = partner;
    }
    return leader;
  }

  /** Chooses a group's contacts. If there is no room for all, the hub's come first, and its strikes before the rest. */
  private gather(hub: number): void {
    const { strikes, bodies, chosen, collision } = this;
    collision.count = 0;
    bodies[1] = hub;
    this.bodyCount = 2;
    for (let mover = 1; mover < this.bodyCount; mover++) {
      const first = collision.count;
      for (let entry = strikes.heads[bodies[mover]] - 1; entry !== NO_ENTRY; entry = strikes.next(entry)) {
        const partner = this.partnerOf(entry);
        if (partner < 0 || (mover === 1 && this.leaderOf(partner) === hub)) this.choose(entry, first);
      }
      for (let i = first; i < collision.count; i++) {
        const partner = this.partnerOf(chosen[i]);
        let other = partner < 0 ? 0 : 2;
        while (other !== 0 && other < this.bodyCount && bodies[other] !== partner) other++;
        if (other === this.bodyCount) bodies[this.bodyCount++] = partner;
        collision.blows[i * BlowField.Stride + BlowField.MoverA + (chosen[i] & 1)] = mover * MoverField.Stride;
        collision.blows[i * BlowField.Stride + BlowField.MoverB - (chosen[i] & 1)] = other * MoverField.Stride;
      }
    }
  }

  /** Sorts an entry in among those chosen from `first` on. */
  private choose(entry: number, first: number): void {
    const { chosen, collision } = this;
    let at = collision.count;
    for (; at > first && this.precedes(entry, chosen[at - 1]); at--) if (at < MAX_BLOWS) chosen[at] = chosen[at - 1];
    if (at < MAX_BLOWS) chosen[at] = entry;
    collision.count = Math.min(collision.count + 1, MAX_BLOWS);
  }

  private precedes(entry: number, other: number): boolean {
    const { candidates } = this.strikes;
    const own = (entry >> 1) * CandidateField.Stride;
    const theirs = (other >> 1) * CandidateField.Stride;
    const lead = candidates[own + CandidateField.Strikes] - candidates[theirs + CandidateField.Strikes];
    return lead !== 0 ? lead > 0 : candidates[own + CandidateField.Key] < candidates[theirs + CandidateField.Key];
  }

  /** Finds when the collision began and the size of its smallest body. Returns how long ago that was, s, or -1 if nothing has struck. */
  private earliest(): number {
    const { state, strikes, gauge, chosen } = this;
    const { gaps, speeds } = gauge;
    let earliest = -1;
    this.speedScale = 1;
    for (let i = 0; i < this.collision.count; i++) {
      this.speedScale = Math.min(this.speedScale, state.speedScaleOf(this.constraintOf(chosen[i])));
      if (strikes.candidates[(chosen[i] >> 1) * CandidateField.Stride + CandidateField.Strikes] === 0) continue;
      gauge.read(state, strikes, chosen[i] >> 1);
      for (let k = 0; k < 2; k++) if (speeds[k] < 0) earliest = Math.max(earliest, gaps[k] / speeds[k]);
    }
    return earliest;
  }

  /** Fills in the collision, and says whether anything has struck. */
  private describe(plan: StepPlan): boolean {
    const { state, strikes, gauge, collision, chosen } = this;
    const { constraints, coldData } = state;
    const { gaps, speeds } = gauge;
    const { blows } = collision;
    const earliest = this.earliest();
    if (earliest < 0) return false;

    // What has waited for over a substep counts as striking at once.
    const rewind = Math.min(earliest, plan.substep);
    const tolerance = FEATURE_TOLERANCE * plan.unit * this.speedScale * this.speedScale;
    this.delay = Math.min(earliest, 1 / plan.stepRate);
    collision.threshold = restitutionThresholdOf(plan, this.speedScale);
    for (let i = 0; i < collision.count; i++) {
      const blow = i * BlowField.Stride;
      const constraintIndex = this.constraintOf(chosen[i]);
      const constraint = constraintAt(constraintIndex);
      const isStriking = strikes.candidates[(chosen[i] >> 1) * CandidateField.Stride + CandidateField.Strikes] !== 0;
      gauge.read(state, strikes, chosen[i] >> 1);
      blows[blow + BlowField.NormalX] = constraints[constraint + ConstraintField.NormalX];
      blows[blow + BlowField.NormalY] = constraints[constraint + ConstraintField.NormalY];
      blows[blow + BlowField.Friction] = constraints[constraint + ConstraintField.Friction];
      blows[blow + BlowField.Restitution] = coldData[constraintIndex * ColdField.Stride + ColdField.Restitution];
      for (let k = 0; k < 3; k++) {
        const row = constraint + ConstraintField.Row1 + k * RowField.Stride;
        const isActive = k === 2 || gaps[k] - rewind * speeds[k] <= tolerance;
        blows[blow + BlowField.ArmsA + k] = constraints[row + RowField.ArmA];
        blows[blow + BlowField.ArmsB + k] = constraints[row + RowField.ArmB];
        blows[blow + BlowField.Starts + k] = speeds[k];
        blows[blow + BlowField.Masses + k] = Number(isActive);
        if (k < 2 && isActive && isStriking && -speeds[k] > collision.threshold)
          this.delay = Math.max(0, Math.min(this.delay, gaps[k] / speeds[k]));
      }
    }
    return true;
  }

  /** Takes what forces have added since the collision out of its speeds. A substep's gain comes before its move, and so half a substep early. */
  private rewindForces({ rows: drives }: Forces, plan: StepPlan): void {
    const { blows, count } = this.collision;
    const gains = (this.gauge.usesFree ? -0.5 : 0.5) - this.delay / plan.substep;
    for (let blow = 0; blow < count * BlowField.Stride; blow += BlowField.Stride) {
      const normalX = blows[blow + BlowField.NormalX];
      const normalY = blows[blow + BlowField.NormalY];
      for (let side = 0; side < 2; side++) {
        const mover = blows[blow + BlowField.MoverA + side] / MoverField.Stride;
        if (mover === 0) continue;
        const x = (2 * side - 1) * gains * drives[this.bodies[mover] * DriveField.Stride + DriveField.GainX];
        const y = (2 * side - 1) * gains * drives[this.bodies[mover] * DriveField.Stride + DriveField.GainY];
        for (let k = 0; k < 3; k++)
          blows[blow + BlowField.Starts + k] += k < 2 ? normalX * x + normalY * y : normalX * y - normalY * x;
      }
    }
  }

  private collide(plan: StepPlan, moves: number): void {
    const { collision, bodies, chosen } = this;
    const { blows, movers } = collision;
    const { motions } = this.state;
    const { tallies } = this.strikes;
    for (let i = 1; i < this.bodyCount; i++) {
      const motion = bodies[i] * MotionField.Stride;
      movers[i * MoverField.Stride + MoverField.InverseMass] = motions[motion + MotionField.InverseMass];
      movers[i * MoverField.Stride + MoverField.InverseInertia] = motions[motion + MotionField.InverseInertia];
    }
    collision.solve();
    const hub = MoverField.Stride + MoverField.Change;
    if (!isInRange(movers[hub] + movers[hub + 1] + movers[hub + 2])) return;
    for (let i = 1; i < this.bodyCount; i++) {
      if (plan.reports & CROSSED && moves * plan.substep > this.delay) this.noteTurn(bodies[i], moves, plan);
      this.kick(bodies[i], i * MoverField.Stride);
    }
    for (let i = 0; i < collision.count; i++) {
      const tally = (chosen[i] >> 1) * TallyField.Stride;
      const blow = i * BlowField.Stride;
      const response =
        movers[blows[blow + BlowField.MoverA] + MoverField.InverseMass] +
        movers[blows[blow + BlowField.MoverB] + MoverField.InverseMass];
      // A point that only rounding has pushed would lend the contact its approach.
      const least = (MIN_PUSH_SPEED * plan.unit * this.speedScale) / response;
      if (Math.max(blows[blow + BlowField.Impulses], blows[blow + BlowField.Impulses + 1]) <= least) continue;
      for (let k = 0; k < 3; k++) {
        const impulse = blows[blow + BlowField.Impulses + k];
        const approach = tally + TallyField.Approach1 + k;
        tallies[tally + TallyField.Impulse1 + k] += impulse;
        const speed = -blows[blow + BlowField.Starts + k];
        if (k < 2 && impulse > least && impulse * response > MIN_BLOW_SHARE * speed)
          tallies[approach] = Math.max(tallies[approach], speed);
      }
    }
  }

  private noteTurn(body: number, moves: number, plan: StepPlan): void {
    const { motions, detours } = this.state;
    const motion = body * MotionField.Stride;
    const row = detours.add(body);
    for (let field = 0; field < VelocityField.Stride; field++) {
      detours.turns[row + TurnField.ShiftX + field] =
        motions[motion + MotionField.ShiftX + field] - this.delay * motions[motion + MotionField.VelocityX + field];
    }
    detours.turns[row + TurnField.Time] = (moves * plan.substep - this.delay) * plan.stepRate;
  }

  private kick(body: number, mover: number): void {
    const { motions, freeVelocities } = this.state;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const change = this.collision.movers[mover + MoverField.Change + field];
      motions[body * MotionField.Stride + MotionField.VelocityX + field] += change;
      motions[body * MotionField.Stride + MotionField.ShiftX + field] += change * this.delay;
      freeVelocities[body * VelocityField.Stride + field] += change;
    }
  }
}
