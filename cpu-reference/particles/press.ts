// What particles and bodies do to each other.

import { islandOfOne } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, GONE, LABEL_LIMIT } from "../../model/constants.ts";
import { rouse } from "../../model/edit-bodies.ts";
import type { Model } from "../../model/model.ts";
import {
  EASING,
  GRIP,
  SLIDES,
  MAX_DENSITY_WEIGHT,
  MAX_KICK,
  MAX_PRESSING_WEIGHT,
  MAX_TOUCHES,
  RIGID,
  SKIN,
  VISCOUS,
  WALL,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { type Scratch, TouchField, WorkField } from "./scratch.ts";

/**
 * Adds to each particle's velocity what the shapes that it touches do.
 * A shape presses as the particle's mirror image in it would, so that water ends at its surface.
 * It damps as a neighbour would, drags what is viscous or flows fast along it, and stops what would reach its skin.
 *
 * All particles act on a body at once, so each meets only its own share of the body's mass (Tonge and
 * others, 2012). What a particle gains the body loses, so momentum is kept.
 */
export function press(
  model: Model,
  { particles: { rows: particles } }: Fluid,
  scratch: Scratch,
  plan: FluidPlan,
): void {
  const { work, touches, touchCounts, bodyCounts, bodyKicks } = scratch;
  const { diameter, substep, pressureStrength } = plan;
  const bodies = model.bodies.rows;
  const critical = diameter / substep;
  for (let place = 0; place < scratch.touchingCount; place++) {
    const slot = scratch.touching[place];
    const own = slot * ParticleField.Stride;
    const ownWork = slot * WorkField.Stride;
    const flags = particles[own + ParticleField.Flags] | 0;
    const keeps = flags & WALL ? 0 : 1;
    let x = particles[own + ParticleField.VelocityX];
    let y = particles[own + ParticleField.VelocityY];

    for (let i = 0; i < touchCounts[slot]; i++) {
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

      const inverseMass = bodies[body + BodyField.InverseMass];
      const mirrored = Math.min(Math.max(0, 2 * weight - 1), inverseMass > 0 ? MAX_PRESSING_WEIGHT : 1);
      const dense = Math.min(mirrored, inverseMass > 0 ? MAX_DENSITY_WEIGHT : 1);
      let kick = critical * (2 * mirrored * work[ownWork + WorkField.Pressure] + pressureStrength * dense * dense);
      if (approach > 0 && weight > 0)
        kick += approach * Math.min(Math.max(plan.damping * weight, approach / critical), MAX_KICK);
      kick = Math.max(kick, approach - Math.max(gap - SKIN * diameter, 0) / substep);
      const company = Math.min(work[ownWork + WorkField.Weight] - weight, 1);
      const slip = Math.abs(apartX * normalY - apartY * normalX);
      const grip = flags & SLIDES ? 0 : (GRIP * weight * company * slip) / critical;
      const drag = Math.max(Math.min(grip, MAX_KICK), flags & VISCOUS ? plan.viscousStrength * weight : 0);
      const effectiveMass = flags & RIGID ? particles[own + ParticleField.EffectiveMass] : 1;
      const inverseInertia = bodies[body + BodyField.InverseInertia];
      const load = effectiveMass * bodyCounts[bodySlot] * plan.mass;
      const lever = armX * normalY - armY * normalX;
      const height = armX * normalX + armY * normalY;
      const push = (effectiveMass * kick) / (1 + load * (inverseMass + inverseInertia * lever * lever));
      const hold = (effectiveMass * drag) / (1 + load * (inverseMass + inverseInertia * height * height));
      const changeX = push * normalX - hold * (apartX + approach * normalX);
      const changeY = push * normalY - hold * (apartY + approach * normalY);
      if (inverseMass > 0) {
        // It keeps up with the surface, but only as fast as it has been pushed: a light body has been slowed by as much.
        const easing = Math.min(SKIN * diameter - touches[touch + TouchField.Gap], EASING * diameter);
        const speed = x * normalX + y * normalY + Math.min(approach, push);
        touches[touch + TouchField.Least] = Math.max(touches[touch + TouchField.Least], substep * speed + easing);
      }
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
export function kickBodies(model: Model, { bodyCounts, bodyKicks }: Scratch): void {
  const { activity } = model;
  const bodies = model.bodies.rows;
  for (let slot = 0; slot < model.bodies.slotCount; slot++) {
    if (bodyCounts[slot] === 0) continue;
    const body = slot * BodyField.Stride;
    const island = activity.islands[slot];
    bodyCounts[slot] = 0;
    for (let i = 0; i < 3; i++) {
      if (island !== GONE)
        bodies[body + BodyField.VelocityX + i] += bodyKicks[3 * slot + i] / bodies[body + BodyField.TimeScale];
      bodyKicks[3 * slot + i] = 0;
    }
    if (island === GONE) continue;
    if (island < LABEL_LIMIT && island !== islandOfOne(slot)) activity.setWakeFlag(island, model.tick + 1);
    rouse(model, slot, AWAKE);
  }
}
