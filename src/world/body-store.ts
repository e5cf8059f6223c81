import { DYNAMIC, KINEMATIC, STATIC } from "../../cpu-reference/constants.ts";
import { withRoom } from "../../cpu-reference/math/grow.ts";
import { writeRotation } from "../../cpu-reference/math/trig.ts";
import { BodyField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { EDIT_POSITION, EDIT_PROPERTIES, EDIT_ROTATION, EDIT_SPIN, EDIT_VELOCITY } from "../../shaders/constants.ts";
import type { ConvexShape } from "../shapes/convex-shape.ts";
import type { Vec2 } from "../vec2.ts";
import type { Backend } from "./backend.ts";
import type { BodyType } from "./body-api.ts";
import type { FixtureStore } from "./fixture-store.ts";
import { IdList } from "./id-list.ts";
import { IMMOVABLE, massOf } from "./mass.ts";
import type { BodySettings, Material } from "./option-checks.ts";

export const TYPE_CODES: Readonly<Record<BodyType, number>> = {
  static: STATIC,
  kinematic: KINEMATIC,
  dynamic: DYNAMIC,
};
const EDIT_ALL = EDIT_POSITION | EDIT_ROTATION | EDIT_VELOCITY | EDIT_SPIN | EDIT_PROPERTIES;

/** What only the host knows of a body. */
export const enum BodyInfo {
  Id,
  Mass,
  Inertia,
  FixedRotation,
  /** The angle last written. Its cosine and sine would not give it back to the last digit. */
  WrittenAngle,
  Stride,
}

/** Where a new body starts. A batch refills one of these for each of its bodies. */
export interface Start {
  x: number;
  y: number;
  angle: number;
  velocityX: number;
  velocityY: number;
}

/** The bodies of a world, by slot. Its callers have checked their input. */
export class BodyStore {
  info = new Float64Array(0);
  readonly labels: string[] = [];
  readonly userData: unknown[] = [];
  readonly ids = new IdList();
  staticCount = 0;

  constructor(
    private readonly model: Model,
    private readonly backend: Backend,
    private readonly fixtures: FixtureStore,
  ) {}

  create(start: Start, settings: BodySettings & Material, shape: ConvexShape | undefined): number {
    const slot = this.model.bodies.allocate();
    const rows = this.model.bodies.rows;
    const row = slot * BodyField.Stride;
    const type = TYPE_CODES[settings.type ?? "dynamic"];
    this.info = withRoom(this.info, (slot + 1) * BodyInfo.Stride);
    this.info[slot * BodyInfo.Stride + BodyInfo.Id] = this.ids.add(slot);
    this.info[slot * BodyInfo.Stride + BodyInfo.FixedRotation] = Number(settings.fixedRotation ?? false);
    this.labels[slot] = settings.label ?? "";
    this.userData[slot] = settings.userData;
    rows[row + BodyField.Type] = type;
    rows[row + BodyField.X] = start.x;
    rows[row + BodyField.Y] = start.y;
    rows[row + BodyField.LinearDamping] = settings.linearDamping ?? 0;
    rows[row + BodyField.AngularDamping] = settings.angularDamping ?? 0;
    rows[row + BodyField.GravityScale] = settings.gravityScale ?? 1;
    this.writeAngle(slot, start.angle);
    if (shape) this.fixtures.create(slot, shape, settings);
    this.writeMass(slot);
    if (type === STATIC) {
      this.staticCount++;
    } else {
      rows[row + BodyField.VelocityX] = start.velocityX;
      rows[row + BodyField.VelocityY] = start.velocityY;
      rows[row + BodyField.Spin] = settings.angularVelocity ?? 0;
    }
    this.edited(slot, EDIT_ALL);
    return slot;
  }

  /** The caller has destroyed its fixtures. */
  destroy(slot: number): void {
    if (this.typeOf(slot) === STATIC) this.staticCount--;
    this.ids.remove(this.info[slot * BodyInfo.Stride + BodyInfo.Id]);
    this.labels[slot] = "";
    this.userData[slot] = undefined;
    this.model.bodies.release(slot);
    this.edited(slot, EDIT_ALL);
  }

  setType(slot: number, name: BodyType): void {
    const type = TYPE_CODES[name];
    if (type === this.typeOf(slot)) return;
    this.staticCount += Number(type === STATIC) - Number(this.typeOf(slot) === STATIC);
    const row = slot * BodyField.Stride;
    this.model.bodies.rows[row + BodyField.Type] = type;
    this.fixtures.bodyTypeChanged(slot);
    this.writeMass(slot);
    if (type === STATIC) this.model.bodies.rows.fill(0, row + BodyField.VelocityX, row + BodyField.Spin + 1);
    this.edited(slot, type === STATIC ? EDIT_PROPERTIES | EDIT_VELOCITY | EDIT_SPIN : EDIT_PROPERTIES);
  }

  setPosition(slot: number, { x, y }: Vec2): void {
    this.model.bodies.rows[slot * BodyField.Stride + BodyField.X] = x;
    this.model.bodies.rows[slot * BodyField.Stride + BodyField.Y] = y;
    this.edited(slot, EDIT_POSITION);
  }

  setAngle(slot: number, angle: number): void {
    this.writeAngle(slot, angle);
    this.edited(slot, EDIT_ROTATION);
  }

  /** A static body takes no velocity. */
  setLinearVelocity(slot: number, { x, y }: Vec2): void {
    if (this.typeOf(slot) === STATIC) return;
    this.model.bodies.rows[slot * BodyField.Stride + BodyField.VelocityX] = x;
    this.model.bodies.rows[slot * BodyField.Stride + BodyField.VelocityY] = y;
    this.edited(slot, EDIT_VELOCITY);
  }

  setAngularVelocity(slot: number, spin: number): void {
    if (this.typeOf(slot) === STATIC) return;
    this.model.bodies.rows[slot * BodyField.Stride + BodyField.Spin] = spin;
    this.edited(slot, EDIT_SPIN);
  }

  setProperty(slot: number, field: BodyField, value: number): void {
    this.model.bodies.rows[slot * BodyField.Stride + field] = value;
    this.edited(slot, EDIT_PROPERTIES);
  }

  /** Fixing a body's rotation also stops it turning. */
  setFixedRotation(slot: number, isFixed: boolean): void {
    this.info[slot * BodyInfo.Stride + BodyInfo.FixedRotation] = Number(isFixed);
    this.updateMass(slot);
    if (isFixed) this.setAngularVelocity(slot, 0);
  }

  /** To be called when a body's fixtures or their densities have changed. */
  updateMass(slot: number): void {
    if (this.typeOf(slot) !== DYNAMIC) return;
    this.writeMass(slot);
    this.edited(slot, EDIT_PROPERTIES);
  }

  private typeOf(slot: number): number {
    return this.model.bodies.rows[slot * BodyField.Stride + BodyField.Type];
  }

  private writeAngle(slot: number, angle: number): void {
    const written = slot * BodyInfo.Stride + BodyInfo.WrittenAngle;
    this.info[written] = angle;
    writeRotation(this.info, written, this.model.bodies.rows, slot * BodyField.Stride + BodyField.Cos);
  }

  private writeMass(slot: number): void {
    const rows = this.model.bodies.rows;
    const row = slot * BodyField.Stride;
    const info = slot * BodyInfo.Stride;
    const data = this.typeOf(slot) === DYNAMIC ? massOf(this.fixtures, slot) : IMMOVABLE;
    const inertia = this.info[info + BodyInfo.FixedRotation] ? 0 : data.inertia;
    this.info[info + BodyInfo.Mass] = data.mass;
    this.info[info + BodyInfo.Inertia] = inertia;
    rows[row + BodyField.InverseMass] = data.mass > 0 ? 1 / data.mass : 0;
    rows[row + BodyField.InverseInertia] = inertia > 0 ? 1 / inertia : 0;

    // The velocity is the centre of mass's. When that moves, the body's material keeps its motion.
    const dx = data.centerX - rows[row + BodyField.CenterX];
    const dy = data.centerY - rows[row + BodyField.CenterY];
    const cos = rows[row + BodyField.Cos];
    const sin = rows[row + BodyField.Sin];
    rows[row + BodyField.VelocityX] -= rows[row + BodyField.Spin] * (sin * dx + cos * dy);
    rows[row + BodyField.VelocityY] += rows[row + BodyField.Spin] * (cos * dx - sin * dy);
    rows[row + BodyField.CenterX] = data.centerX;
    rows[row + BodyField.CenterY] = data.centerY;
  }

  private edited(slot: number, parts: number): void {
    this.model.revision++;
    this.backend.bodyEdited(slot, parts);
  }
}
