// What particles and bodies do to each other.

import { islandOfOne } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, GONE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { MAX_KICK, MAX_TOUCHES, RIGID, SKIN, VISCOUS, WALL } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { type Scratch, TouchField, WorkField } from "./scratch.ts";

/**
 * Gives each particle its new velocity: gravity and its neighbours' kicks, then the shapes that it
 * touches. A shape presses, damps and drags as a neighbour would, and stops what would reach its skin.
 *
 * All particles act on a body at once, so each meets only its own share of the body's mass (Tonge and
 * others, 2012). What a particle gains the body loses, so momentum is kept.
 */
export function press(
  model: Model,
  { particles: { rows: particles, slotCount } }: Fluid,
  scratch: Scratch,
  plan: FluidPlan,
): void {
  const { work, touches, touchCounts, bodyKicks } = scratch;
  const { diameter, substep, pressureStrength } = plan;
  const bodies = model.bodies.rows;
  const critical = diameter / substep;
  for (let slot = 0; slot < slotCount; slot++) {
    const own = slot * ParticleField.Stride;
    const ownWork = slot * WorkField.Stride;
    const flags = particles[own + ParticleField.Flags] | 0;
    if (flags === 0) continue;
    const keeps = flags & WALL ? 0 : 1;
    let x =
      keeps * (particles[own + ParticleField.VelocityX] + work[ownWork + WorkField.KickX] + substep * plan.gravityX);
    let y =
      keeps * (particles[own + ParticleField.VelocityY] + work[ownWork + WorkField.KickY] + substep * plan.gravityY);

    for (let i = 0; i < work[ownWork + WorkField.TouchCount]; i++) {
      const touch = (slot * MAX_TOUCHES + i) * TouchField.Stride;
      const bodySlot = touches[touch + TouchField.Body] | 0;
      const body = bodySlot * BodyField.Stride;
      const normalX = touches[touch + TouchField.NormalX];
      const normalY = touches[touch + TouchField.NormalY];
      const armX = touches[touch + TouchField.ArmX];
      const armY = touches[touch + TouchField.ArmY];
      const gap = Math.max(0, touches[touch + TouchField.Gap]);
      const weight = Math.max(0, 1 - gap / diameter);
      const timeScale = bodies[body + BodyField.TimeScale];
      const apartX = x - timeScale * (bodies[body + BodyField.VelocityX] - bodies[body + BodyField.Spin] * armY);
      const apartY = y - timeScale * (bodies[body + BodyField.VelocityY] + bodies[body + BodyField.Spin] * armX);
      const approach = -(apartX * normalX + apartY * normalY);

      let kick = critical * weight * (work[ownWork + WorkField.Pressure] + pressureStrength * weight);
      if (approach > 0 && weight > 0)
        kick += approach * Math.min(Math.max(plan.damping * weight, approach / critical), MAX_KICK);
      kick = Math.max(kick, approach - Math.max(gap - SKIN * diameter, 0) / substep);
      const drag = flags & VISCOUS ? plan.viscousStrength * weight : 0;
      const effectiveMass = flags & RIGID ? particles[own + ParticleField.EffectiveMass] : 1;
      const lever = armX * normalY - armY * normalX;
      const inverseMass = bodies[body + BodyField.InverseMass];
      const inverseInertia = bodies[body + BodyField.InverseInertia];
      const yielding = touchCounts[bodySlot] * plan.mass * (inverseMass + inverseInertia * lever * lever);
      const share = effectiveMass / (1 + effectiveMass * yielding);
      const changeX = share * (kick * normalX - drag * (apartX + approach * normalX));
      const changeY = share * (kick * normalY - drag * (apartY + approach * normalY));
      x += keeps * changeX;
      y += keeps * changeY;
      bodyKicks[3 * bodySlot] -= plan.mass * inverseMass * changeX;
      bodyKicks[3 * bodySlot + 1] -= plan.mass * inverseMass * changeY;
      bodyKicks[3 * bodySlot + 2] -= plan.mass * inverseInertia * (armX * changeY - armY * changeX);
    }
    particles[own + ParticleField.VelocityX] = x;
    particles[own + ParticleField.VelocityY] = y;
  }
}

/** Hands each body what the particles did to it. That wakes it now, and its island in the next step. */
export function kickBodies(model: Model, { touchCounts, bodyKicks }: Scratch): void {
  const { activity } = model;
  const bodies = model.bodies.rows;
  for (let slot = 0; slot < model.bodies.slotCount; slot++) {
    if (touchCounts[slot] === 0) continue;
    const body = slot * BodyField.Stride;
    const island = activity.islands[slot];
    touchCounts[slot] = 0;
    for (let i = 0; i < 3; i++) {
      if (island !== GONE)
        bodies[body + BodyField.VelocityX + i] += bodyKicks[3 * slot + i] / bodies[body + BodyField.TimeScale];
      bodyKicks[3 * slot + i] = 0;
    }
    if (island === GONE) continue;
    if (island < GONE && island !== islandOfOne(slot)) activity.setWakeFlag(island, model.tick + 1);
    activity.set(slot, AWAKE);
    bodies[body + BodyField.StillTime] = 0;
  }
}
