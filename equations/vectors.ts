import { cross, length, scale, type Vec2 } from "../model/math/vec2.ts";

/** Something linear and its angular counterpart z: a velocity and a spin, a shift and a turn, or an impulse and a twist. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const vec2 = (x: number, y: number): Vec2 => ({ x, y });
export const vec3 = ({ x, y }: Vec2, z: number): Vec3 => ({ x, y, z });
export const perpendicular = (v: Vec2): Vec2 => ({ x: -v.y, y: v.x });

export const dot3 = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const scale3 = (v: Vec3, factor: number): Vec3 => ({ x: v.x * factor, y: v.y * factor, z: v.z * factor });
export const add3 = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract3 = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });

/** An impulse at an arm from the centre of mass, with a twist of its own. */
export const impulseAt = (arm: Vec2, impulse: Vec2, twist: number): Vec3 => vec3(impulse, cross(arm, impulse) + twist);

export function noLongerThan(vector: Vec2, most: number): Vec2 {
  const size = length(vector);
  return scale(vector, size > most ? most / size : 1);
}

export const positive = (value: number): number => Math.max(0, value);
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
export const within = (value: number, size: number): number => clamp(value, -size, size);
/** 1 / value, or 0 for what cannot respond. */
export const inverseOf = (value: number): number => (value > 0 ? 1 / value : 0);
