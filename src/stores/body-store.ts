import type { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { BODY_COLUMNS, BODY_INFO_COLUMNS, BodyField, BodyInfo } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  DYNAMIC,
  EDIT_ARRIVE,
  EDIT_IN_WORLD,
  EDIT_MOVE,
  EDIT_POSITION,
  EDIT_PROPERTIES,
  EDIT_RESET,
  EDIT_RESTART,
  EDIT_ROTATION,
  EDIT_SLEEP,
  EDIT_SPIN,
  EDIT_VELOCITY,
  EDIT_WAKE,
  KINEMATIC,
  STATIC,
} from "../../model/constants.ts";
import { editBody, type Operands } from "../../model/edit-bodies.ts";
import { NO_FIXTURE } from "../../model/fixture-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { angleOf, writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import { shrinkOf, sleepSpeedOf } from "../../model/shrink.ts";
import type { BodyType } from "../api/bodies.ts";
import type { MassData } from "../geometry/api.ts";
import type { Pose } from "../geometry/placed.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { rowInitializer } from "./column-options.ts";
import type { EditListener } from "./edit-listener.ts";
import type { FixtureStore } from "./fixture-store.ts";
import { IdList } from "./id-list.ts";
import { NEGLIGIBLE_MASS } from "./mass.ts";
import type { BodySettings, Material } from "./option-checks.ts";

const TYPE_CODES: Readonly<Record<BodyType, number>> = { static: STATIC, kinematic: KINEMATIC, dynamic: DYNAMIC };
const EDIT_POSE = EDIT_POSITION | EDIT_ROTATION | EDIT_MOVE;
const EDIT_ALL = EDIT_RESET | EDIT_WAKE | EDIT_PROPERTIES | EDIT_POSITION | EDIT_ROTATION | EDIT_VELOCITY | EDIT_SPIN;
const NO_MOVE: Operands = { vector: { x: 1, y: 0 }, point: ZERO, angular: 0 };

/** It has a position, an angle or both. */
export interface Target {
  readonly position: Vec2 | undefined;
  readonly angle: number | undefined;
  /** For a body that is shown at its target already: where the step is to take it from. */
  readonly start: Vec2 | undefined;
}

/** Where a new body starts. A batch refills one of these for each of its bodies. */
export interface Start {
  x: number;
  y: number;
  angle: number;
  velocityX: number;
  velocityY: number;
  /** Of its shape. Default 1. */
  scale?: number;
}

const initializeRow = rowInitializer(BODY_COLUMNS);
const initializeInfo = rowInitializer(BODY_INFO_COLUMNS);
const given = (value: number, otherwise: number): number => (Number.isNaN(value) ? otherwise : value);

/** The bodies of a world, by slot. Every write wakes its body. Its callers have checked their input. */
export class BodyStore {
  info = new Float64Array(0);
  /** These two have no entry for a body that never had a value. */
  readonly labels: (string | undefined)[] = [];
  readonly userData: unknown[] = [];
  readonly ids = new IdList();
  /** For a slot, the tick before which its body last started afresh. A fate from an earlier step is undone. */
  restartedAt = new Float64Array(0);
  /** For a kinematic body, at 2 × slot and the next: the tick before which its linear and its angular velocity were last written. */
  drivenAt = new Float64Array(0);
  /** The id of the body that stands for the world in joints, or 0. The world's lists leave it out. */
  groundId = 0;
  /** By slot: where kinematic bodies are to be after the next step. */
  readonly targets = new Map<number, Target>();
  /** How many batches were ever made. */
  batchCount = 0;

  constructor(
    private readonly model: Model,
    private readonly backend: EditListener,
    private readonly fixtures: FixtureStore,
    private readonly tree: QueryTree,
    public allowsSleep: boolean,
  ) {}

  /** `batch` is the serial number of its batch, if it has one. */
  create(start: Start, settings: BodySettings & Material, shapes: readonly ShapeValue[], batch = 0): number {
    const slot = this.model.bodies.allocate();
    const rows = this.model.bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    const info = slot * BodyInfo.Stride;
    const type = TYPE_CODES[settings.type ?? "dynamic"];
    this.info = withRoom(this.info, info + BodyInfo.Stride);
    initializeRow(rows, row, settings);
    initializeInfo(this.info, info, settings);
    this.info[info + BodyInfo.GivenMass] = settings.mass ?? NaN;
    this.info[info + BodyInfo.GivenInertia] = settings.inertia ?? NaN;
    this.info[info + BodyInfo.HasSleepThreshold] = Number(settings.sleepThreshold !== undefined);
    this.enroll(slot, settings.label, settings.userData);
    rows[row + BodyField.Type] = type;
    rows[row + BodyField.X] = start.x;
    rows[row + BodyField.Y] = start.y;
    rows[row + BodyField.InBatch] = Number(batch > 0);
    this.info[info + BodyInfo.Batch] = batch;
    this.writeAngle(slot, start.angle);
    for (const shape of shapes) this.fixtures.create(slot, shape, settings, start.scale);
    this.writeMass(slot);
    if (type !== STATIC) {
      rows[row + BodyField.VelocityX] = start.velocityX;
      rows[row + BodyField.VelocityY] = start.velocityY;
      rows[row + BodyField.Spin] = settings.angularVelocity ?? 0;
    }
    this.edit(slot, settings.awake === false && this.maySleep(slot) ? EDIT_ALL | EDIT_SLEEP : EDIT_ALL);
    return slot;
  }

  /** The slot of the body that stands for the world. It is made on first use, and again if a program has taken it over. */
  ground(): number {
    const slot = this.ids.slotOf(this.groundId);
    if (slot !== undefined && this.get(slot, BodyField.Type) === STATIC && this.get(slot, BodyField.Enabled))
      return slot;
    this.groundId = this.ids.nextId;
    return this.create({ x: 0, y: 0, angle: 0, velocityX: 0, velocityY: 0 }, { type: "static" }, []);
  }

  /** Gives the new body in a slot its id, its names and its attributes. */
  enroll(slot: number, label: string | undefined, userData: unknown): void {
    const { model } = this;
    this.name(slot, label, userData);
    for (const column of model.attributes) column.write(slot);
    model.bodies.rowsFor(slot)[slot * BodyField.Stride + BodyField.Id] = this.ids.add(slot);
  }

  /** Starts a body afresh from its row, awake. */
  restart(slot: number, isNew: boolean): void {
    this.restartedAt = withRoom(this.restartedAt, slot + 1);
    this.restartedAt[slot] = this.model.tick;
    this.edit(slot, isNew ? EDIT_ALL : EDIT_ALL | EDIT_RESTART);
  }

  /** The caller has destroyed its fixtures. */
  destroy(slot: number): void {
    this.ids.remove(this.get(slot, BodyField.Id));
    this.name(slot, undefined, undefined);
    this.model.bodies.release(slot);
    this.edit(slot, EDIT_ALL);
  }

  name(slot: number, label: string | undefined, userData: unknown): void {
    this.model.bodies.written.add(slot);
    if (this.labels[slot] !== label) this.labels[slot] = label;
    if (this.userData[slot] !== userData) this.userData[slot] = userData;
  }

  poseOf(slot: number): Pose {
    const position = { x: this.get(slot, BodyField.X), y: this.get(slot, BodyField.Y) };
    return { position, angle: angleOf(this.get(slot, BodyField.Cos), this.get(slot, BodyField.Sin)) };
  }

  setType(slot: number, name: BodyType): void {
    const type = TYPE_CODES[name];
    const row = slot * BodyField.Stride;
    this.model.bodies.rowsFor(slot)[row + BodyField.Type] = type;
    this.targets.delete(slot);
    this.fixtures.followBody(slot);
    this.writeMass(slot);
    if (type === STATIC) this.model.bodies.rowsFor(slot).fill(0, row + BodyField.VelocityX, row + BodyField.Spin + 1);
    this.edit(slot, EDIT_WAKE | EDIT_PROPERTIES | (type === STATIC ? EDIT_VELOCITY | EDIT_SPIN : 0));
  }

  setEnabled(slot: number, isEnabled: boolean): void {
    this.setProperty(slot, BodyField.Enabled, Number(isEnabled));
    this.fixtures.followBody(slot);
  }

  /** For a body that is GONE and is to stay: it is disabled, at rest, where the host last saw it. */
  reinstate(slot: number): void {
    const row = slot * BodyField.Stride;
    this.model.bodies.rowsFor(slot).fill(0, row + BodyField.VelocityX, row + BodyField.Spin + 1);
    this.setEnabled(slot, false);
    this.edit(slot, EDIT_ALL);
  }

  setBullet(slot: number, isBullet: boolean): void {
    this.setProperty(slot, BodyField.Bullet, Number(isBullet));
    this.fixtures.followBody(slot);
  }

  setSpace(slot: number, space: number): void {
    if (space === this.get(slot, BodyField.Space)) return;
    this.setProperty(slot, BodyField.Space, space);
    for (const collider of this.fixtures.collidersOfBody(slot)) this.fixtures.colliders.setSpace(collider, space);
  }

  dropThrough(slot: number): void {
    const { fixtures, model } = this;
    for (const collider of fixtures.collidersOfBody(slot))
      fixtures.colliders.set(collider, ColliderField.DropsAt, model.tick);
    this.edit(slot, EDIT_WAKE);
  }

  setAwake(slot: number, isAwake: boolean): void {
    if (isAwake || this.maySleep(slot)) this.edit(slot, isAwake ? EDIT_WAKE : EDIT_SLEEP);
  }

  setPosition(slot: number, { x, y }: Vec2): void {
    this.model.bodies.rowsFor(slot)[slot * BodyField.Stride + BodyField.X] = x;
    this.model.bodies.rowsFor(slot)[slot * BodyField.Stride + BodyField.Y] = y;
    this.edit(slot, EDIT_WAKE | EDIT_POSITION);
  }

  setAngle(slot: number, angle: number): void {
    this.writeAngle(slot, angle);
    this.edit(slot, EDIT_WAKE | EDIT_ROTATION);
  }

  /** Writes the parts that are given. A static body takes no velocity. */
  setVelocity(slot: number, linear: Vec2 | undefined, spin: number | undefined): void {
    if (this.get(slot, BodyField.Type) === STATIC) return;
    const rows = this.model.bodies.rowsFor(slot);
    if (linear) rows[slot * BodyField.Stride + BodyField.VelocityX] = linear.x;
    if (linear) rows[slot * BodyField.Stride + BodyField.VelocityY] = linear.y;
    if (spin !== undefined) rows[slot * BodyField.Stride + BodyField.Spin] = spin;
    this.edit(slot, EDIT_WAKE | (linear ? EDIT_VELOCITY : 0) | (spin === undefined ? 0 : EDIT_SPIN));
  }

  setProperty(slot: number, field: BodyField, value: number): void {
    this.model.bodies.rowsFor(slot)[slot * BodyField.Stride + field] = value;
    if (field === BodyField.SleepThreshold) this.info[slot * BodyInfo.Stride + BodyInfo.HasSleepThreshold] = 1;
    this.edit(slot, EDIT_WAKE | EDIT_PROPERTIES);
  }

  /** Fixing a body's rotation also stops it turning. */
  setFixedRotation(slot: number, isFixed: boolean): void {
    this.info[slot * BodyInfo.Stride + BodyInfo.FixedRotation] = Number(isFixed);
    this.updateMass(slot);
    if (isFixed) this.setVelocity(slot, undefined, 0);
  }

  /** Overrides the parts that are given. With no argument, all follow the fixtures again. */
  setMassData(slot: number, data?: Partial<MassData>): void {
    const info = slot * BodyInfo.Stride;
    if (!data) this.info.fill(NaN, info + BodyInfo.GivenMass, info + BodyInfo.GivenCenterY + 1);
    if (data?.mass !== undefined) this.info[info + BodyInfo.GivenMass] = data.mass;
    if (data?.inertia !== undefined) this.info[info + BodyInfo.GivenInertia] = data.inertia;
    if (data?.center) this.info.set([data.center.x, data.center.y], info + BodyInfo.GivenCenterX);
    this.updateMass(slot);
  }

  /** To be called when anything that the mass follows has changed. */
  updateMass(slot: number): void {
    const categories = this.get(slot, BodyField.Categories);
    this.writeMass(slot);
    if (this.get(slot, BodyField.Type) !== STATIC) this.edit(slot, EDIT_WAKE | EDIT_PROPERTIES);
    else if (categories !== this.get(slot, BodyField.Categories)) this.edit(slot, EDIT_PROPERTIES);
  }

  /** Wakes a body. If it is static, it wakes what rests on it, as a move would. */
  disturb(slot: number): void {
    this.updateMass(slot);
    if (this.get(slot, BodyField.Type) === STATIC) this.edit(slot, EDIT_MOVE, NO_MOVE);
  }

  /** Applies a set of EDIT_ bits. The absolute values that they name are in the body's row already. */
  edit(slot: number, parts: number, operands?: Operands): void {
    this.editModel(slot, parts, operands);
    this.backend.bodyEdited(slot, parts, operands);
  }

  /** The same, for a caller that tells the back end itself. */
  editModel(slot: number, parts: number, operands?: Operands): void {
    this.model.bodies.written.add(slot);
    if (this.targets.size > 0 && this.targets.has(slot)) this.overrideTarget(slot, parts, operands);
    if (parts & (EDIT_VELOCITY | EDIT_SPIN) && !(parts & EDIT_ARRIVE)) this.noteDrive(slot, parts);
    editBody(this.model, slot, parts, operands);
    if (parts & EDIT_POSE && operands !== NO_MOVE) this.noteMove(slot);
  }

  /** Tells the queries that a body is somewhere else. */
  noteMove(slot: number): void {
    if (this.tree.wantsEdits) for (const collider of this.fixtures.collidersOfBody(slot)) this.tree.noteEdit(collider);
  }

  writeAngle(slot: number, angle: number): void {
    const written = slot * BodyInfo.Stride + BodyInfo.WrittenAngle;
    this.info[written] = angle;
    writeRotation(this.info, written, this.model.bodies.rowsFor(slot), slot * BodyField.Stride + BodyField.Cos);
  }

  private noteDrive(slot: number, parts: number): void {
    if (this.get(slot, BodyField.Type) !== KINEMATIC) return;
    this.drivenAt = withRoom(this.drivenAt, 2 * slot + 2);
    if (parts & EDIT_VELOCITY) this.drivenAt[2 * slot] = this.model.tick;
    if (parts & EDIT_SPIN) this.drivenAt[2 * slot + 1] = this.model.tick;
  }

  /** A later write of its position or linear velocity takes the place of a target's position; and likewise for its angle. */
  private overrideTarget(slot: number, parts: number, { vector: turn, point }: Operands = NO_MOVE): void {
    const { position, angle, start } = this.targets.get(slot)!;
    const isMove = (parts & EDIT_MOVE) !== 0;
    const turns = isMove && (turn.x !== 1 || turn.y !== 0);
    const moves = isMove && (point.x !== 0 || point.y !== 0 || (turns && parts & EDIT_IN_WORLD));
    const keepsPosition = position && !moves && !(parts & (EDIT_POSITION | EDIT_VELOCITY));
    const keepsAngle = angle !== undefined && !turns && !(parts & (EDIT_ROTATION | EDIT_SPIN));
    if (keepsPosition) this.targets.set(slot, { position, angle: keepsAngle ? angle : undefined, start });
    else if (keepsAngle) this.targets.set(slot, { position: undefined, angle, start: undefined });
    else this.targets.delete(slot);
  }

  private get(slot: number, field: BodyField): number {
    return this.model.bodies.rowsFor(slot)[slot * BodyField.Stride + field];
  }

  private maySleep(slot: number): boolean {
    return this.allowsSleep && this.get(slot, BodyField.AllowSleep) === 1;
  }

  /** Its colliders' tolerances and its default sleep threshold follow. */
  private writeReach(slot: number, reach: number): void {
    const { unit, bodies } = this.model;
    const rows = bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    const former = rows[row + BodyField.Reach];
    rows[row + BodyField.Reach] = reach;
    if (shrinkOf(reach, unit) !== shrinkOf(former, unit)) this.fixtures.followBody(slot);
    if (!this.info[slot * BodyInfo.Stride + BodyInfo.HasSleepThreshold])
      rows[row + BodyField.SleepThreshold] = sleepSpeedOf(reach, unit);
  }

  private writeMass(slot: number): void {
    const { info, fixtures } = this;
    const rows = this.model.bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    const at = slot * BodyInfo.Stride;
    const totals = fixtures.sums.totalsOf(slot);
    this.model.bodies.written.add(slot);
    const isDynamic = rows[row + BodyField.Type] === DYNAMIC;
    const mayTurn = isDynamic && !info[at + BodyInfo.FixedRotation];
    const naturalMass = totals.mass || 1;
    const mass = (info[at + BodyInfo.Mass] = given(info[at + BodyInfo.GivenMass], isDynamic ? naturalMass : 0));
    // A given mass is spread as the fixtures' is.
    const natural = mayTurn && totals.inertia >= NEGLIGIBLE_MASS ? totals.inertia * (mass / naturalMass) : 0;
    const inertia = (info[at + BodyInfo.Inertia] = given(info[at + BodyInfo.GivenInertia], natural));
    const centerX = isDynamic ? given(info[at + BodyInfo.GivenCenterX], totals.centerX) : 0;
    const centerY = isDynamic ? given(info[at + BodyInfo.GivenCenterY], totals.centerY) : 0;
    rows[row + BodyField.InverseMass] = isDynamic ? 1 / mass : 0;
    rows[row + BodyField.InverseInertia] = mayTurn && inertia > 0 ? 1 / inertia : 0;
    // A body with no fixture has the default category, so that fields reach it.
    rows[row + BodyField.Categories] = fixtures.first(slot) === NO_FIXTURE ? 1 : totals.categories;
    rows[row + BodyField.Reports] = Number(totals.reports);
    // A kinematic body is still only at exactly zero speed, so any reach will do for it. With a metre's, small tiles and
    // paddles leave the tolerances of a contact to the dynamic body.
    this.writeReach(slot, (isDynamic && fixtures.sums.reachOf(slot, centerX, centerY)) || this.model.unit);

    // The velocity is the centre of mass's. When that moves, the body's material keeps its motion.
    const dx = centerX - rows[row + BodyField.CenterX];
    const dy = centerY - rows[row + BodyField.CenterY];
    const cos = rows[row + BodyField.Cos];
    const sin = rows[row + BodyField.Sin];
    rows[row + BodyField.VelocityX] -= rows[row + BodyField.Spin] * (sin * dx + cos * dy);
    rows[row + BodyField.VelocityY] += rows[row + BodyField.Spin] * (cos * dx - sin * dy);
    rows[row + BodyField.CenterX] = centerX;
    rows[row + BodyField.CenterY] = centerY;
  }
}
