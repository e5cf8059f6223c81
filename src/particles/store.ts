import { untie } from "../../cpu-reference/particles/lattice.ts";
import { withRoom } from "../../model/math/grow.ts";
import {
  ALIVE,
  PUT_BOND_ROW,
  PUT_COLOR,
  PUT_DEPTH,
  PUT_NEW,
  PUT_POSITION,
  PUT_VELOCITY,
  REACTIVE,
  RIGID,
  SOLID,
  WALL,
} from "../../model/particles/constants.ts";
import { type Fluid, ParticleField, ParticleInfo } from "../../model/particles/fluid.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { IdList } from "../stores/id-list.ts";
import type { Driver, Drivers } from "./driver.ts";
import type { ParticleSettings } from "./options.ts";

const DEFAULT_COLOR = 0x4f9fe0;
export const PUT_ALL = PUT_NEW | PUT_POSITION | PUT_VELOCITY | PUT_COLOR | PUT_DEPTH | PUT_BOND_ROW;
/** A lifetime ends this early, so that sixty steps of 1/60 s are a second despite rounding, s. */
const AGE_TOLERANCE = 1e-9;

/** 0xRRGGBB of the particle whose row starts at `row`. */
export function colorOf(rows: Float64Array, row: number): number {
  let color = 0;
  for (let i = 0; i < 3; i++) color = (color << 8) | Math.round(255 * rows[row + ParticleField.Red + i]);
  return color;
}

/** The particles of a system, by slot. Its callers have checked their input. */
export class ParticleStore {
  info = new Float64Array(0);
  readonly ids = new IdList();
  userData = new Map<number, unknown>();
  /** For how long the system has run, s. */
  time = 0;
  /** The length of the last step, or 0 if the particles stood still in it, s. */
  steppedTime = 0;
  /** The newest id as of its last step. */
  steppedId = 0;
  /** No particle dies before this, and none has a force or has been joined unless these are true. */
  firstDeath = Infinity;
  hasForces = false;
  hasJoins = false;
  /** No particle has a flag that this lacks. */
  flagsSeen = 0;
  /** Goes up with each step, and never back. Undoing a step must leave what was written since, so writes are stamped with it. */
  clock = 0;
  /** Whether a step has moved the time on, and has yet to end any lives. A handler may save the world then. */
  hasAged = false;
  /** The stamps of the last restore and the last `clearForces`; and by slot, of behaviours and of lifetimes that end. */
  loadedAt = 0;
  forcesClearedAt = 0;
  private behaviorsSetAt = new Float64Array(0);
  private lifetimeSetAt = new Float64Array(0);
  private ownDriver: Driver | undefined;

  constructor(
    readonly fluid: Fluid,
    private readonly drivers: Drivers,
  ) {}

  /** It is made on first use, since a store that was made for a snapshot is dropped if that cannot be restored. */
  get driver(): Driver {
    return (this.ownDriver ??= this.drivers.create(this.fluid));
  }

  get(slot: number, field: ParticleField): number {
    return this.fluid.get(slot, field);
  }

  getInfo(slot: number, field: ParticleInfo): number {
    return this.info[slot * ParticleInfo.Stride + field];
  }

  vector(slot: number, xField: ParticleField): Vec2 {
    return { x: this.get(slot, xField), y: this.get(slot, xField + 1) };
  }

  /** The live slots that pass a test, ascending. */
  find(accepts: (slot: number) => boolean): number[] {
    const found = [];
    for (let slot = 0; slot < this.fluid.particles.slotCount; slot++) {
      if (this.get(slot, ParticleField.Id) !== 0 && accepts(slot)) found.push(slot);
    }
    return found;
  }

  findForced(): number[] {
    const isForced = (slot: number): boolean =>
      this.getInfo(slot, ParticleInfo.ForceX) !== 0 || this.getInfo(slot, ParticleInfo.ForceY) !== 0;
    const found = this.hasForces ? this.find(isForced) : [];
    this.hasForces = found.length > 0;
    return found;
  }

  findReactive(): number[] {
    const isReactive = (slot: number): boolean => (this.get(slot, ParticleField.Flags) & REACTIVE) !== 0;
    const found = this.flagsSeen & REACTIVE ? this.find(isReactive) : [];
    if (found.length === 0) this.flagsSeen &= ~REACTIVE;
    return found;
  }

  findJoined(): number[] {
    const found = this.hasJoins ? this.find((slot) => this.getInfo(slot, ParticleInfo.JoinedFrom) > 0) : [];
    this.hasJoins = found.length > 0;
    return found;
  }

  create(x: number, y: number, settings: ParticleSettings): number {
    const { velocity = ZERO, behaviors = 0, color = DEFAULT_COLOR, lifetime = Infinity } = settings;
    const slot = this.fluid.particles.allocate();
    const { rows } = this.fluid.particles;
    const row = slot * ParticleField.Stride;
    this.info = withRoom(this.info, (slot + 1) * ParticleInfo.Stride);
    rows[row + ParticleField.X] = x;
    rows[row + ParticleField.Y] = y;
    rows[row + ParticleField.VelocityX] = behaviors & WALL ? 0 : velocity.x;
    rows[row + ParticleField.VelocityY] = behaviors & WALL ? 0 : velocity.y;
    rows[row + ParticleField.Flags] = ALIVE | behaviors;
    rows[row + ParticleField.Id] = this.ids.add(slot);
    this.setLifetime(slot, lifetime);
    this.setColor(slot, color);
    this.edit(slot, PUT_ALL);
    return slot;
  }

  destroy(slot: number): void {
    for (const other of untie(this.fluid, slot)) this.bondsEdited(other);
    this.ids.remove(this.get(slot, ParticleField.Id));
    this.userData.delete(slot);
    this.info.fill(0, slot * ParticleInfo.Stride, (slot + 1) * ParticleInfo.Stride);
    this.fluid.particles.release(slot);
    this.edit(slot, PUT_ALL);
  }

  /** For a field that only the host writes. */
  set(slot: number, field: ParticleField, value: number): void {
    this.fluid.particles.rows[slot * ParticleField.Stride + field] = value;
    this.edit(slot, 0);
  }

  setVector(slot: number, xField: ParticleField.X | ParticleField.VelocityX, { x, y }: Vec2): void {
    this.fluid.particles.rows.set([x, y], slot * ParticleField.Stride + xField);
    this.edit(slot, xField === ParticleField.X ? PUT_POSITION : PUT_VELOCITY);
  }

  /** Adds to the position or the velocity that the engine has. */
  add(slot: number, xField: ParticleField.X | ParticleField.VelocityX, x: number, y: number): void {
    for (let axis = 0; axis < 2; axis++) {
      this.fluid.particles.rows[slot * ParticleField.Stride + xField + axis] += axis === 0 ? x : y;
      this.driver.added(slot, xField + axis, axis === 0 ? x : y);
    }
    this.fluid.revision++;
  }

  setBehaviors(slot: number, behaviors: number): void {
    this.set(slot, ParticleField.Flags, (this.get(slot, ParticleField.Flags) & (ALIVE | RIGID | SOLID)) | behaviors);
    this.behaviorsSetAt = withRoom(this.behaviorsSetAt, slot + 1);
    this.behaviorsSetAt[slot] = this.clock;
  }

  hasBehaviorsSetSince(slot: number, clock: number): boolean {
    return this.behaviorsSetAt[slot] >= clock;
  }

  /** `groupId` is 0 once a step has dealt with the join. */
  setJoinedFrom(slot: number, groupId: number): void {
    this.info[slot * ParticleInfo.Stride + ParticleInfo.JoinedFrom] = groupId;
    this.hasJoins ||= groupId > 0;
  }

  setColor(slot: number, color: number): void {
    for (let i = 0; i < 3; i++) {
      this.fluid.particles.rows[slot * ParticleField.Stride + ParticleField.Red + i] =
        ((color >> (16 - 8 * i)) & 255) / 255;
    }
    this.edit(slot, PUT_COLOR);
  }

  setLifetime(slot: number, seconds: number): void {
    this.info[slot * ParticleInfo.Stride + ParticleInfo.DiesAt] = this.time + seconds;
    this.firstDeath = Math.min(this.firstDeath, this.time + seconds);
    if (seconds === Infinity) return;
    this.lifetimeSetAt = withRoom(this.lifetimeSetAt, slot + 1);
    this.lifetimeSetAt[slot] = this.clock;
  }

  /** For when the time has gone back by `seconds`: the lifetimes that were set since `clock` keep their lengths. */
  hastenDeathsSetSince(clock: number, seconds: number): void {
    for (const slot of this.find((candidate) => this.lifetimeSetAt[candidate] >= clock))
      this.info[slot * ParticleInfo.Stride + ParticleInfo.DiesAt] -= seconds;
    this.firstDeath -= seconds;
  }

  applyForce(slot: number, x: number, y: number): void {
    this.info[slot * ParticleInfo.Stride + ParticleInfo.ForceX] += x;
    this.info[slot * ParticleInfo.Stride + ParticleInfo.ForceY] += y;
    this.hasForces = true;
  }

  /** `forced` are all the slots that have a force. */
  spendForces(forced: readonly number[]): void {
    for (const slot of forced) {
      const at = slot * ParticleInfo.Stride + ParticleInfo.ForceX;
      this.info[at] = this.info[at + 1] = 0;
    }
    this.hasForces = false;
  }

  clearForces(): void {
    this.spendForces(this.findForced());
    this.forcesClearedAt = this.clock;
  }

  /** The slots whose time is up. The caller destroys them. */
  takeExpired(): number[] | undefined {
    const now = this.time + AGE_TOLERANCE;
    if (this.firstDeath > now) return undefined;
    this.firstDeath = Infinity;
    return this.find((slot) => {
      const diesAt = this.info[slot * ParticleInfo.Stride + ParticleInfo.DiesAt];
      if (diesAt > now && diesAt < this.firstDeath) this.firstDeath = diesAt;
      return diesAt <= now;
    });
  }

  bondsEdited(slot: number): void {
    const row = this.get(slot, ParticleField.Bonds) - 1;
    if (row >= 0) this.driver.bondsEdited(row);
  }

  /** `parts` is a set of PUT_ bits. */
  edit(slot: number, parts: number): void {
    this.flagsSeen |= this.get(slot, ParticleField.Flags);
    this.driver.edited(slot, parts);
    this.fluid.revision++;
  }
}
