export const enum Outcome {
  /** The gap has come down to `touchGap`, or has stalled. */
  Met,
  /** It cannot reach `targetGap` by the end. */
  Missed,
  /** The advances have run out. */
  Undecided,
}

/**
 * Conservative advancement (Mirtich, 1996): finds when a gap closes, by going on only as far as it cannot have.
 *
 * If the gap g closes at a speed of at most v, which grows at a rate of at most a, then after a further time t it is at
 * least g - v t - a t² / 2. Each advance goes to the time at which that bound reaches the target. The shapes, their
 * motion and the bound are the caller's, which measures them at `time` before each call of `advance`.
 *
 * Times are shares of the motion, so speeds and accelerations are lengths, as the gaps are.
 */
export class Advancement {
  time = 0;
  /** Valid once `advance` has returned false. */
  outcome = Outcome.Undecided;
  /** g, v and a at `time`. They are fields since a call that is not inlined would box them. */
  gap = 0;
  closing = 0;
  acceleration = 0;
  private end = 1;
  private advancesLeft = 0;
  private targetGap = 0;
  private touchGap = 0;
  private stallRoom = 0;

  /** Starts at time 0 with no acceleration, on a motion that lasts until `end`. */
  start(end: number, maxAdvances: number): void {
    this.time = this.acceleration = 0;
    this.end = end;
    this.advancesLeft = maxAdvances;
  }

  /**
   * Sets the gap to make for. The advances only converge on that, so one of two tolerances must end them. The shapes have
   * met at `touchGap` or less, however they move. Less than `stallRoom` from the target, they have met if they are not
   * parting and may reach it.
   */
  aim(targetGap: number, touchGap: number, stallRoom: number): void {
    this.targetGap = targetGap;
    this.touchGap = touchGap;
    this.stallRoom = stallRoom;
  }

  /** Moves `time` on and returns true, or else sets `outcome`. */
  advance(): boolean {
    const { gap, closing, acceleration } = this;
    if (this.advancesLeft === 0) return this.finish(Outcome.Undecided);
    if (gap <= this.touchGap) return this.finish(Outcome.Met);
    const room = Math.max(gap - this.targetGap, 0);
    const left = this.end - this.time;
    const travel = (closing + (acceleration * left) / 2) * left;
    if (travel <= 0 || travel < room) return this.finish(Outcome.Missed);
    if (closing >= 0 && room < this.stallRoom) return this.finish(Outcome.Met);
    if (acceleration === 0) {
      this.time += room / closing;
    } else {
      // Of the two forms of the root, the one that does not cancel.
      const root = Math.sqrt(closing * closing + 2 * acceleration * room);
      this.time += closing > 0 ? (2 * room) / (closing + root) : (root - closing) / acceleration;
    }
    this.advancesLeft--;
    return true;
  }

  private finish(outcome: Outcome): boolean {
    this.outcome = outcome;
    return false;
  }
}
