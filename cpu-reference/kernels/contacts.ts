// What a contact kernel sees of a contact, and what it can make of it.

import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AHEAD, DORMANT, GHOST, MAX_MAGNITUDE, MAX_RESTITUTION, MET, SLOP } from "../../model/constants.ts";
import { mixFriction, mixRestitution, mixSurfaceSpeed } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import { unitOfPair } from "../../model/shrink.ts";
import { ContactField, PairField } from "../broad-phase/pair-list.ts";
import type { CpuEngine } from "../engine.ts";
import { ColdField } from "../solver/state.ts";
import { valueAt, viewOf } from "./read-only.ts";

/** What a kernel can only read of a contact. */
const enum Cell {
  NormalX,
  NormalY,
  PointX,
  PointY,
  ApproachSpeed,
  Impulse,
  Began,
  Stride,
}

/** What a preSolve kernel can write. */
const MATERIAL = { enabled: true, friction: 0, restitution: 0, surfaceSpeed: 0 };

/** A value that is no number leaves the former one. */
const held = (value: number, former: number, least: number, most: number): number =>
  Number.isFinite(value) ? Math.max(least, Math.min(value, most)) : former;

/** Shows one pair of the list after another. */
export class ContactView {
  /** The older body, and the other. */
  bodyA = 0;
  bodyB = 0;
  private readonly cells = new Float64Array(Cell.Stride);
  private readonly common = {
    normal: valueAt("contact.normal", this.cells, Cell.NormalX, 2),
    point: valueAt("contact.point", this.cells, Cell.PointX, 2),
    approachSpeed: Cell.ApproachSpeed,
  };
  readonly preSolve = viewOf("contact", this.cells, this.common, MATERIAL);
  readonly postSolve = viewOf(
    "contact",
    this.cells,
    { ...this.common, impulse: Cell.Impulse, began: { flag: Cell.Began } },
    {},
    Object.keys(MATERIAL),
  );
  private readonly shown = { friction: 0, restitution: 0, surfaceSpeed: 0 };

  constructor(
    private readonly model: Model,
    private readonly engine: CpuEngine,
  ) {}

  /** Says whether a pair has a contact that is about to be solved and a body in `mask`. If so, `preSolve` shows it. */
  showBefore(index: number, mask: number): boolean {
    if (!this.select(index, mask)) return false;
    const { preSolve, shown, engine } = this;
    const { pairs } = engine.broadPhase.list;
    const { rows } = this.model.colliders;
    const a = pairs[index * PairField.Stride + PairField.ColliderA] * ColliderField.Stride;
    const b = pairs[index * PairField.Stride + PairField.ColliderB] * ColliderField.Stride;
    const given = engine.hooks.materials.get(index);
    this.cells[Cell.ApproachSpeed] = Math.max(this.approachAt(index, 0), this.approachAt(index, 1));
    preSolve.enabled = true;
    preSolve.friction = shown.friction = given?.friction ?? mixFriction(rows, a, b, false);
    preSolve.restitution = shown.restitution = given?.restitution ?? mixRestitution(rows, a, b);
    preSolve.surfaceSpeed = shown.surfaceSpeed = given?.surfaceSpeed ?? mixSurfaceSpeed(rows, a, b);
    return true;
  }

  /** Hands what a kernel has written to the solver. */
  apply(index: number): void {
    const { preSolve, shown } = this;
    const { hooks, broadPhase } = this.engine;
    const friction = held(preSolve.friction, shown.friction, 0, MAX_MAGNITUDE);
    const restitution = held(preSolve.restitution, shown.restitution, 0, MAX_RESTITUTION);
    const surfaceSpeed = held(preSolve.surfaceSpeed, shown.surfaceSpeed, -MAX_MAGNITUDE, MAX_MAGNITUDE);
    const isSame =
      friction === shown.friction && restitution === shown.restitution && surfaceSpeed === shown.surfaceSpeed;
    if (isSame && preSolve.enabled) return;
    hooks.override(broadPhase.list, index, {
      enabled: Boolean(preSolve.enabled),
      friction: friction === shown.friction ? hooks.materials.get(index)?.friction : friction,
      restitution,
      surfaceSpeed,
    });
  }

  /** Says whether a pair was solved, touches, and has a body in `mask`. If so, `postSolve` shows it. */
  showAfter(index: number, mask: number): boolean {
    if (!this.touches(index) || !this.select(index, mask)) return false;
    const { pairs } = this.engine.broadPhase.list;
    const { state } = this.engine.solver;
    const constraintIndex = pairs[index * PairField.Stride + PairField.ConstraintIndex];
    const approaches = constraintIndex * ColdField.Stride + ColdField.Approach1;
    this.cells[Cell.ApproachSpeed] = Math.max(0, state.coldData[approaches], state.coldData[approaches + 1]);
    this.cells[Cell.Impulse] = state.normalTotalOf(constraintIndex);
    this.cells[Cell.Began] = pairs[index * PairField.Stride + PairField.Flags] & MET ? 0 : 1;
    return true;
  }

  /** Once the postSolve kernels have run: brings each pair's flag MET up to date. */
  noteTouches(): void {
    const { pairs, first, count } = this.engine.broadPhase.list;
    for (let index = first; index < count; index++) {
      const flags = index * PairField.Stride + PairField.Flags;
      if (!(pairs[flags] & DORMANT)) pairs[flags] = (pairs[flags] & ~MET) | (this.touches(index) ? MET : 0);
    }
  }

  private isSolid(index: number): boolean {
    const { pairs } = this.engine.broadPhase.list;
    const pair = index * PairField.Stride;
    return pairs[pair + PairField.Color] < GHOST && !(pairs[pair + PairField.Flags] & DORMANT);
  }

  private touches(index: number): boolean {
    const { pairs, contacts } = this.engine.broadPhase.list;
    const pair = index * PairField.Stride;
    const unit = unitOfPair(
      this.model.colliders.rows,
      pairs[pair + PairField.ColliderA],
      pairs[pair + PairField.ColliderB],
    );
    const separations = index * ContactField.Stride + ContactField.Separation1;
    return (
      this.isSolid(index) &&
      (Math.min(contacts[separations], contacts[separations + 1]) < SLOP * unit ||
        this.engine.solver.state.hasPushed(
          pairs[index * PairField.Stride + PairField.ConstraintIndex],
          this.model.unit,
        ))
    );
  }

  private select(index: number, mask: number): boolean {
    const { pairs, contacts } = this.engine.broadPhase.list;
    const { rows } = this.model.bodies;
    const a = pairs[index * PairField.Stride + PairField.BodyA];
    const b = pairs[index * PairField.Stride + PairField.BodyB];
    const categories =
      rows[a * BodyField.Stride + BodyField.Categories] | rows[b * BodyField.Stride + BodyField.Categories];
    if (!(categories & mask) || !this.isSolid(index)) return false;
    const isSwapped = rows[a * BodyField.Stride + BodyField.Id] > rows[b * BodyField.Stride + BodyField.Id];
    const contact = index * ContactField.Stride;
    this.bodyA = isSwapped ? b : a;
    this.bodyB = isSwapped ? a : b;
    this.cells[Cell.NormalX] = (isSwapped ? -1 : 1) * contacts[contact + ContactField.NormalX];
    this.cells[Cell.NormalY] = (isSwapped ? -1 : 1) * contacts[contact + ContactField.NormalY];
    const middleX = (contacts[contact + ContactField.Anchor1X] + contacts[contact + ContactField.Anchor2X]) / 2;
    const middleY = (contacts[contact + ContactField.Anchor1Y] + contacts[contact + ContactField.Anchor2Y]) / 2;
    this.cells[Cell.PointX] = contacts[contact + ContactField.BaseX] + middleX;
    this.cells[Cell.PointY] = contacts[contact + ContactField.BaseY] + middleY;
    return true;
  }

  /** How fast the bodies close at a point, or 0 if they part, m/s. */
  private approachAt(index: number, point: number): number {
    const { pairs, contacts } = this.engine.broadPhase.list;
    const { rows } = this.model.bodies;
    const contact = index * ContactField.Stride;
    const a = pairs[index * PairField.Stride + PairField.BodyA] * BodyField.Stride;
    const b = pairs[index * PairField.Stride + PairField.BodyB] * BodyField.Stride;
    const isAhead = pairs[index * PairField.Stride + PairField.Flags] & AHEAD;
    const normalX = contacts[contact + ContactField.NormalX];
    const normalY = contacts[contact + ContactField.NormalY];
    let x = contacts[contact + ContactField.Anchor1X + 2 * point];
    let y = contacts[contact + ContactField.Anchor1Y + 2 * point];
    let approach = 0;
    for (let side = 0; side < 2; side++) {
      const body = side === 0 ? b : a;
      const speed =
        normalX * rows[body + BodyField.VelocityX] +
        normalY * rows[body + BodyField.VelocityY] +
        (x * normalY - y * normalX) * rows[body + BodyField.Spin];
      approach += (2 * side - 1) * speed * rows[body + BodyField.TimeScale];
      // From A's centre of mass.
      x += centerX(rows, b) - centerX(rows, a) + (isAhead ? contacts[contact + ContactField.LeadX] : 0);
      y += centerY(rows, b) - centerY(rows, a) + (isAhead ? contacts[contact + ContactField.LeadY] : 0);
    }
    return Math.max(0, approach);
  }
}
