import { MAX_ADVANCES, SENSOR, SLOP } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { boundGap } from "../continuous/impact.ts";
import { Path } from "../continuous/path.ts";
import { Advancement, Outcome } from "../geometry/advancement.ts";
import { Separation } from "../narrow-phase/separation.ts";
import { TurnField } from "../solver/detours.ts";
import { MotionField, type SolverState } from "../solver/state.ts";

/** How near two colliders came in the step that is over. Each path is followed backward from where it ended. */
export class Encounter {
  private readonly own = new Path();
  private readonly other = new Path();
  private readonly advancement = new Advancement();
  private readonly separation: Separation;

  constructor(
    private readonly model: Model,
    private readonly state: SolverState,
  ) {
    this.separation = new Separation(model.unit);
  }

  select(slot: number, partner: number): void {
    const { model, state, own, other } = this;
    own.select(model, slot);
    other.select(model, partner);
    own.follow(state, -1);
    other.follow(state, -1);
  }

  /** Their gap, with the share `rewind` of their paths taken back, m. */
  gapAt(rewind: number): number {
    const { model, separation } = this;
    separation.measure(this.own.hullAt(model, rewind), this.other.hullAt(model, rewind));
    return separation.gap;
  }

  /** Whether they touched on the way. It uses the selection up. If both bodies took turns, those of the one that is no sensor count. */
  haveMet(): boolean {
    const { own, other, separation, advancement } = this;
    const { turnCounts } = this.state.detours;
    const isOwn = turnCounts[own.body] > 0 && (turnCounts[other.body] === 0 || !(own.flags & SENSOR));
    const turner = isOwn ? own.body : other.body;
    // On the way it must come well within the slop, or one that creeps away would cross as it leaves.
    advancement.aim(0, (SLOP * Math.min(own.unit, other.unit)) / 2, 0);
    for (let turn = turnCounts[turner]; turn >= 0; turn--) {
      this.followLeg(own, turner, turn);
      this.followLeg(other, turner, turn);
      advancement.start(1, MAX_ADVANCES);
      do {
        this.gapAt(advancement.time);
        boundGap(own, other, separation, advancement);
      } while (advancement.advance());
      if (advancement.outcome === Outcome.Met) return true;
      own.moveOn();
      other.moveOn();
    }
    return false;
  }

  /** Makes a path go back from one of the turns of `turner`, or the step's end, to the turn before, or its start. */
  private followLeg(path: Path, turner: number, turn: number): void {
    const { motions, detours } = this.state;
    const { turns, turnCounts } = detours;
    path.shiftX = path.shiftY = path.turn = 0;
    for (let end = 0; end < 2; end++) {
      const index = turn - end;
      if (index < 0) break;
      const row = detours.rowOf(turner, index);
      const isTurn = index < turnCounts[turner];
      const isExact = isTurn && path.body === turner;
      const rows = isExact ? turns : motions;
      const at = isExact ? row + TurnField.ShiftX : path.body * MotionField.Stride + MotionField.ShiftX;
      const scale = (2 * end - 1) * (isTurn && !isExact ? turns[row + TurnField.Time] : 1);
      path.shiftX += scale * rows[at];
      path.shiftY += scale * rows[at + 1];
      path.turn += scale * rows[at + 2];
    }
    path.measure();
  }
}
