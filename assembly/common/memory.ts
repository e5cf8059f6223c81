// The engine's arrays, as the host has laid them out. A row is an address, and a field is counted in items.

import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { ColdField, ConstraintField, LinkField, MotionField } from "../../cpu-reference/solver/state.ts";
import { Header, Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";

export const F64 = 8;
export const I32 = 4;

export function get(row: i32, field: i32): f64 {
  return load<f64>(row + F64 * field);
}

export function set(row: i32, field: i32, value: f64): void {
  store<f64>(row + F64 * field, value);
}

/** A field and the next. */
export function get2(row: i32, field: i32): v128 {
  return v128.load(row + F64 * field);
}

export function set2(row: i32, field: i32, value: v128): void {
  v128.store(row + F64 * field, value);
}

/** A field, in both lanes. */
export function getBoth(row: i32, field: i32): v128 {
  return v128.load_splat<f64>(row + F64 * field);
}

/** A whole number in an f64 field. Adding 1.5 · 2⁵² leaves it in the low bits, with none of a conversion's checks. */
export function getWhole(row: i32, field: i32): i32 {
  return i32(reinterpret<i64>(get(row, field) + 6755399441055744.0));
}

export function getInt(row: i32, field: i32): i32 {
  return load<i32>(row + I32 * field);
}

export function setInt(row: i32, field: i32, value: i32): void {
  store<i32>(row + I32 * field, value);
}

export function planned(field: Planned): f64 {
  return get(Header.Numbers, field);
}

/** The address of the plan, as the equations take it. */
export const PLAN: i32 = Header.Numbers;

export function shared(array: Shared): i32 {
  return getInt(Header.Addresses, array);
}

export function rowOf(array: Shared, index: i32, stride: i32): i32 {
  return shared(array) + index * (stride * F64);
}

export function bodyAt(slot: i32): i32 {
  return rowOf(Shared.Bodies, slot, BodyField.Stride);
}

export function colliderAt(slot: i32): i32 {
  return rowOf(Shared.Colliders, slot, ColliderField.Stride);
}

export function firstVertexOf(collider: i32): i32 {
  return rowOf(Shared.Vertices, getWhole(collider, ColliderField.FirstVertex), VertexField.Stride);
}

export function boxAt(array: Shared, index: i32): i32 {
  return rowOf(array, index, BoxField.Stride);
}

export function pairAt(index: i32): i32 {
  return shared(Shared.Pairs) + index * (PairField.Stride * I32);
}

export function contactAt(index: i32): i32 {
  return rowOf(Shared.Contacts, index, ContactField.Stride);
}

export function motionAt(slot: i32): i32 {
  return rowOf(Shared.Motions, slot, MotionField.Stride);
}

export function linkAt(index: i32): i32 {
  return shared(Shared.Links) + index * (LinkField.Stride * I32);
}

/** One of the motion rows that a link names. */
export function motionOf(link: i32, side: LinkField): i32 {
  return rowOf(Shared.Motions, getInt(link, side), 1);
}

export function constraintAt(index: i32): i32 {
  return rowOf(Shared.Constraints, index >> 1, ConstraintField.Stride) + F64 * (index & 1);
}

export function coldDataAt(index: i32): i32 {
  return rowOf(Shared.ColdData, index, ColdField.Stride);
}

/** Whether a collider's or a body's stamp in an array is this step's. */
export function isNow(array: Shared, slot: i32): bool {
  return get(shared(array), slot) === planned(Planned.Tick);
}

export function islandOf(slot: i32): i32 {
  return getInt(shared(Shared.Islands), slot);
}
