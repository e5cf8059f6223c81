import { isAwake } from "../../model/activity.ts";
import { BODY_COLUMNS, BodyField, BodyInfo } from "../../model/body-columns.ts";
import { DYNAMIC, STATIC } from "../../model/constants.ts";
import { angleOf, rotationOf } from "../../model/math/trig.ts";
import type { BodyType, Fixture } from "../api/bodies.ts";
import type { BodyRemains } from "../events/world-view.ts";
import { real, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { BodyStore } from "../stores/body-store.ts";
import { defineOptions, type OptionsOf } from "../stores/column-options.ts";
import type { Cell } from "../stores/handles.ts";
import { bodyChecks } from "../stores/option-checks.ts";
import type { HandleWorld } from "./handle-world.ts";

export function assertAlive(body: BodyState, member: string): void {
  if (!body.destroyed) return;
  throw new ScreeError("destroyed", `body.${member}: body ${body.id} is destroyed. Check body.destroyed first.`);
}

/** The store to write to, if a body may be written. */
export function storeOf(world: HandleWorld, body: BodyState, member: string): BodyStore {
  assertAlive(body, member);
  if (world.isLocked) world.assertOpen(`body.${member}`);
  return world.bodies;
}

export const fieldOf = ({ model }: HandleWorld, { slot, remains }: Cell<BodyRemains>, field: number): number =>
  remains ? remains.row[field] : model.bodies.rowsFor(slot)[slot * BodyField.Stride + field];

// oxlint-disable-next-line no-unsafe-declaration-merging -- the accessors are defined from the columns, below
export interface BodyState extends Omit<OptionsOf<typeof BODY_COLUMNS>, "enabled" | "bullet" | "space"> {}

/** The properties of a body's handle: each option, to read and write. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- `defineOptions` adds the interface's members.
export class BodyState {
  static {
    defineOptions(
      this.prototype,
      BODY_COLUMNS,
      (body, field) => body.#field(field),
      (body, key, value) =>
        body
          .#store(key)
          .setProperty(body.index, BODY_COLUMNS[key].field, Number(bodyChecks[key](value, `body.${key}`))),
    );
  }

  readonly id: number;
  readonly index: number;
  readonly #world: HandleWorld;
  readonly #cell: Cell<BodyRemains>;
  /** Its fixtures, as of a revision of their store. */
  #fixtures: readonly Fixture[] | undefined;
  #listedAt = -1;

  constructor(world: HandleWorld, cell: Cell<BodyRemains>) {
    this.#world = world;
    this.#cell = cell;
    this.index = cell.slot;
    this.id = this.#field(BodyField.Id);
  }

  get destroyed(): boolean {
    return this.#cell.remains !== undefined || this.#world.isDestroyed;
  }

  get syncedStep(): number {
    return this.#cell.remains?.syncedStep ?? this.#world.backend.syncedStepOf(this.index);
  }

  get type(): BodyType {
    const type = this.#field(BodyField.Type);
    return type === DYNAMIC ? "dynamic" : type === STATIC ? "static" : "kinematic";
  }

  set type(value: BodyType) {
    const store = this.#store("type");
    if (bodyChecks.type(value, "body.type") === this.type) return;
    this.#world.joints.around(this.index, () => store.setType(this.index, value));
  }

  get position(): Vec2 {
    return this.#vector(BodyField.X);
  }

  set position(value: Vec2) {
    this.#store("position").setPosition(this.index, vector(value, "body.position"));
  }

  get angle(): number {
    const { x: cos, y: sin } = this.#vector(BodyField.Cos);
    const written = this.#info(BodyInfo.WrittenAngle);
    const { x, y } = rotationOf(written);
    return x === cos && y === sin && written > -Math.PI && written <= Math.PI ? written : angleOf(cos, sin);
  }

  set angle(value: number) {
    this.#store("angle").setAngle(this.index, real(value, "body.angle"));
  }

  get linearVelocity(): Vec2 {
    return this.#vector(BodyField.VelocityX);
  }

  set linearVelocity(value: Vec2) {
    this.#store("linearVelocity").setVelocity(this.index, vector(value, "body.linearVelocity"), undefined);
  }

  get angularVelocity(): number {
    return this.#field(BodyField.Spin);
  }

  set angularVelocity(value: number) {
    this.#store("angularVelocity").setVelocity(this.index, undefined, real(value, "body.angularVelocity"));
  }

  get awake(): boolean {
    return this.#cell.remains?.awake ?? isAwake(this.#world.model.activity.islands[this.index]);
  }

  set awake(value: boolean) {
    this.#store("awake").setAwake(this.index, bodyChecks.awake(value, "body.awake"));
  }

  get enabled(): boolean {
    return this.#field(BodyField.Enabled) === 1;
  }

  set enabled(value: boolean) {
    const store = this.#store("enabled");
    if (bodyChecks.enabled(value, "body.enabled") === this.enabled) return;
    this.#world.joints.around(this.index, () => store.setEnabled(this.index, value));
  }

  get fixedRotation(): boolean {
    return this.#info(BodyInfo.FixedRotation) === 1;
  }

  set fixedRotation(value: boolean) {
    this.#store("fixedRotation").setFixedRotation(this.index, bodyChecks.fixedRotation(value, "body.fixedRotation"));
  }

  get bullet(): boolean {
    return this.#field(BodyField.Bullet) === 1;
  }

  set bullet(value: boolean) {
    this.#store("bullet").setBullet(this.index, bodyChecks.bullet(value, "body.bullet"));
  }

  get space(): number {
    return this.#field(BodyField.Space);
  }

  set space(value: number) {
    this.#store("space").setSpace(this.index, bodyChecks.space(value, "body.space"));
  }

  get mass(): number {
    return this.#info(BodyInfo.Mass);
  }

  set mass(value: number) {
    this.#store("mass").setMassData(this.index, { mass: bodyChecks.mass(value, "body.mass") });
  }

  get inertia(): number {
    return this.#info(BodyInfo.Inertia);
  }

  set inertia(value: number) {
    this.#store("inertia").setMassData(this.index, { inertia: bodyChecks.inertia(value, "body.inertia") });
  }

  get label(): string {
    return this.#cell.remains ? this.#cell.remains.label : (this.#world.bodies.labels[this.index] ?? "");
  }

  set label(value: string) {
    this.#store("label").name(this.index, bodyChecks.label(value, "body.label"), this.userData);
  }

  get userData(): unknown {
    return this.#cell.remains ? this.#cell.remains.userData : this.#world.bodies.userData[this.index];
  }

  set userData(value: unknown) {
    const store = this.#store("userData");
    store.name(this.index, store.labels[this.index], value);
  }

  get localCenter(): Vec2 {
    return this.#vector(BodyField.CenterX);
  }

  get fixtures(): readonly Fixture[] {
    const world = this.#world;
    if (this.#cell.remains) return this.#cell.remains.fixtures;
    // A loop may ask for the list once for each fixture.
    if (this.#listedAt !== world.fixtures.revision)
      this.#fixtures = Object.freeze(world.fixtures.ofBody(this.index).map((slot) => world.fixture(slot)));
    this.#listedAt = world.fixtures.revision;
    return this.#fixtures!;
  }

  #store(member: string): BodyStore {
    return storeOf(this.#world, this, member);
  }

  #field(field: number): number {
    return fieldOf(this.#world, this.#cell, field);
  }

  #vector(xField: BodyField): Vec2 {
    return frozenVec2(this.#field(xField), this.#field(xField + 1));
  }

  #info(field: BodyInfo): number {
    if (this.#cell.remains) return this.#cell.remains.info[field];
    return this.#world.bodies.info[this.index * BodyInfo.Stride + field];
  }
}
