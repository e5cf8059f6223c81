import { pairLimitFor } from "../../model/model.ts";
import { runPasses } from "../../model/step-plan.ts";
import { crowdingError } from "../backend/backend.ts";
import { discarded } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { ErrorWatch } from "./error-watch.ts";
import { WORD_BYTES } from "./layout.ts";
import type { DevicePlan } from "./plan.ts";
import { STATUS, type Status } from "./read-back.ts";
import type { ReportLog } from "./report-log.ts";
import { Room } from "./room.ts";
import { encodeReports, encodeStep } from "./step.ts";
import { type TreePlan, wholeSort } from "./tree-plan.ts";

/** The ring of reports grows past this only for a single step that needs it. Otherwise a halt lets the host empty it. */
const MAX_REPLAY_REPORTS = 1 << 18;

/** What is needed to go back to just before a step. */
export interface StepMark {
  readonly tick: number;
  readonly colliderCount: number;
  /** Takes back the host's part in it. */
  takeBack(): void;
}

/** Something for the device to do, which may have to be submitted more than once. */
export interface Work {
  /** No work from this on depends on any before it. */
  readonly startsAfresh?: true;
  /** Whether it only asks something of the steps before it. If one of those is refused, it is given up. */
  readonly isQuery?: true;
  /** Set if it has been given up. */
  isDropped?: true;
  submit(run: Dispatcher, buffers: Buffers): void;
}

/** How far a step had come when it halted. */
const enum Progress {
  None,
  /** Its `beforeStep` passes have run. */
  Begun,
  LacksReports,
}

interface Step extends Work {
  readonly mark: StepMark;
  progress: Progress;
  readonly afterRefusal: Work;
}

const isStep = (work: Work): work is Step => "mark" in work;

/**
 * Submits edits and steps, and keeps them until the device is known to have run them.
 *
 * A step that finds a buffer too small halts before it changes anything, and the device then ignores
 * all later work. When a status shows that, the buffers grow and the journal is submitted again from
 * that step on. So an overflow costs time, and the result is the same to the bit. If they cannot grow, the
 * steps from that one on are refused, and only the writes are submitted again.
 */
export class Journal {
  /** How many entries were ever submitted. */
  length = 0;
  /** How many replays there were. A halt seen by a read that began before the latest one is old news. */
  replays = 0;
  /** The ticks of the last step that could have woken something, and of the last known to have had nothing awake. */
  private stirredAt = 0;
  private idleAt = 0;
  private readonly room: Room;
  private unconfirmed: Work[] = [];
  /** For each write that was submitted: the buffers that it used. */
  private readonly buffersOf = new WeakMap<Work, GPUBuffer[]>();
  /** What waits until so many entries are confirmed. */
  private readonly waiting: { readonly length: number; readonly task: () => void }[] = [];

  constructor(
    private readonly buffers: Buffers,
    private readonly dispatcher: Dispatcher,
    private readonly log: ReportLog,
    private readonly errors: ErrorWatch,
  ) {
    this.room = new Room(buffers);
  }

  get isConfirmed(): boolean {
    return this.unconfirmed.length === 0;
  }

  /** Once a step has found every body asleep, those after it would change nothing, until something stirs. Says if it is submitted. */
  addStep(plan: DevicePlan, liveColliders: number, mark: StepMark): boolean {
    if (plan.step.isNeeded) this.stirredAt = plan.step.tick;
    if (this.idleAt > this.stirredAt) return false;
    let tree: TreePlan;
    this.room.reserveFor(liveColliders);
    const step: Step = {
      mark,
      progress: Progress.None,
      submit: (run, buffers) => {
        const { colliders } = buffers.capacities;
        const lacksReports = step.progress === Progress.LacksReports;
        // Its reports find the tree that it left, though the buffers may have grown since.
        const { leafCapacity, pyramidHeight } = wholeSort(0, colliders);
        const left = lacksReports ? { ...tree, listsAll: true, leafCapacity, pyramidHeight } : undefined;
        ({ tree } = run.workload = run.forecast.workloadOf(plan, colliders, left));
        plan.upload(buffers, tree, this.log.read);
        if (step.progress === Progress.None) runPasses(plan.step, "beforeStep");
        run.profiler?.beginStep();
        (lacksReports ? encodeReports : encodeStep)(run, plan);
        run.endStep();
      },
      afterRefusal: { submit: (_, buffers) => (plan.upload(buffers), runPasses(plan.step, "afterRefusal")) },
    };
    this.add(step);
    return true;
  }

  /** Work that `isHeld` is submitted by `refuse`, after what has to be submitted again. */
  add(entry: Work, isHeld = false): void {
    this.unconfirmed.push(entry);
    this.length++;
    if (!isHeld) this.submit(entry);
  }

  /** Runs a task once nothing submitted so far can be submitted again. */
  afterAll(task: () => void): void {
    this.waiting.push({ length: this.length, task });
    this.release(this.length - this.unconfirmed.length);
  }

  /** Runs the tasks that wait for no more than the first `length` entries. */
  release(length: number): void {
    while (this.waiting.length > 0 && this.waiting[0].length <= length) this.waiting.shift()!.task();
  }

  /** Takes in a status that was read after the first `length` entries, and shows that they have run. */
  confirm(status: Status, length: number, mayGrow: boolean): void {
    this.unconfirmed.splice(0, this.unconfirmed.length - (this.length - length));
    this.release(length);
    this.idleAt = Math.max(this.idleAt, status.idleAt);
    if (!mayGrow) return;
    this.dispatcher.forecast.learn(status);
    this.room.growAhead(status);
  }

  /** Throws if the device's limits leave no room for the halted step. Every report before it has been read. */
  recover(status: Status): void {
    const first = this.noteHalt(status);
    if (status.pairCount - status.lostCount > pairLimitFor((this.unconfirmed[first] as Step).mark.colliderCount))
      throw crowdingError();
    this.room.assertFits(status);
    if (status.lacksReports) this.growRing(this.log.unwrap(status.reportsWanted) - this.log.read);
    this.dispatcher.forecast.learn(status);
    this.room.growAfterHalt(status);
    this.replayFrom(first);
  }

  /** If a fresh start follows the step that halted, gives up all before it, and says so. */
  skipToFreshStart(status: Status): boolean {
    const halted = this.noteHalt(status);
    const first = this.unconfirmed.findIndex(({ startsAfresh }, i) => startsAfresh && i > halted);
    for (const entry of this.unconfirmed.slice(0, Math.max(first, 0))) entry.isDropped = true;
    if (first >= 0) this.replayFrom(first);
    return first >= 0;
  }

  /**
   * Gives up the steps that have not run, and returns their marks. The device is left with the last whole step, and every
   * write since: those that a halt or a want of memory has kept from it are submitted again.
   */
  refuse(status: Status): StepMark[] {
    const halted = this.noteHalt(status);
    const start = this.unconfirmed.findLastIndex(({ startsAfresh }) => startsAfresh);
    const marks: StepMark[] = [];
    this.clearHalt();
    this.unconfirmed.forEach((entry, i) => {
      if (i < start || entry.isQuery) return;
      if (!isStep(entry)) {
        const hasRun = i < halted && this.buffersOf.get(entry)?.every((buffer) => !discarded.has(buffer));
        if (!hasRun) this.submit(entry);
      } else if (entry.mark.tick > status.ranAt) {
        if (entry.progress !== Progress.None) this.submit(entry.afterRefusal);
        marks.push(entry.mark);
      }
    });
    this.abandon();
    return marks;
  }

  /** Forgets all that is not confirmed. */
  abandon(): void {
    for (const entry of this.unconfirmed.splice(0)) entry.isDropped = true;
    this.replays++;
    this.release(this.length);
  }

  clearHalt(): void {
    this.dispatcher.forecast.startAfresh();
    for (const member of [STATUS.haltedAt, STATUS.lacksReports])
      this.buffers.write("status", new Uint32Array(1), member * WORD_BYTES);
  }

  /** Returns the place of the step that has halted, or Infinity. */
  private noteHalt({ haltedAt, lacksReports }: Status): number {
    const step = this.unconfirmed.filter(isStep).find(({ mark }) => mark.tick === haltedAt);
    if (!step) return Infinity;
    step.progress = lacksReports ? Progress.LacksReports : Progress.Begun;
    return this.unconfirmed.indexOf(step);
  }

  private replayFrom(first: number): void {
    this.replays++;
    this.unconfirmed = this.unconfirmed.slice(first);
    this.clearHalt();
    for (const entry of this.unconfirmed) this.submit(entry);
  }

  /** To a power of two. It is made for the steps to be replayed as well, or each would halt in its turn. */
  private growRing(stepReports: number): void {
    const { buffers } = this;
    const powerOfTwo = (count: number): number => 2 ** (32 - Math.clz32(Math.min(count, 2 ** 30) - 1));
    const needed = powerOfTwo(Math.max(stepReports, 1));
    buffers.assertFits("reports", needed);
    const forReplay = Math.min(stepReports * this.unconfirmed.length, MAX_REPLAY_REPORTS);
    let length = Math.max(
      2 * needed,
      powerOfTwo(forReplay + 1),
      Math.min(2 * buffers.capacities.reports, MAX_REPLAY_REPORTS),
    );
    while (!buffers.fits("reports", length)) length /= 2;
    buffers.grow("reports", length);
  }

  private submit(work: Work): void {
    const { dispatcher: run } = this;
    // Not every step binds every buffer, and none may run after one that was dropped.
    if (isStep(work)) run.needed = this.buffers.doubtful;
    else this.buffersOf.set(work, (run.bound = []));
    this.errors.guard(() => {
      work.submit(run, this.buffers);
      run.submit();
    });
    run.bound = run.needed = undefined;
  }
}
