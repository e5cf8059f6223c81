import { APART, GHOST, SWITCHED_OFF } from "../../model/constants.ts";
import { keyOfPair } from "../../model/pair-key.ts";
import { Reports } from "../../model/reports.ts";
import { ContactField, PairField, PairList } from "../broad-phase/pair-list.ts";
import { describeStored } from "./describe-pair.ts";

/** What a hook has made of one contact, for one step. */
export interface ContactMaterial {
  readonly enabled: boolean;
  /** Undefined where the colliders' own frictions still apply. */
  readonly friction: number | undefined;
  readonly restitution: number;
  readonly surfaceSpeed: number;
}

/** The user's code that runs inside a step. Only the CPU engine has it. */
export class Hooks {
  /** Whether two colliders may meet in this step. */
  filter: ((colliderA: number, colliderB: number) => boolean) | undefined = undefined;
  /** Takes a contact's report, and after it the last step's if it had one. Returns nothing if it changes nothing. */
  preSolve: ((reports: Reports) => ContactMaterial | undefined) | undefined = undefined;
  /** By the pair's index. */
  readonly materials = new Map<number, ContactMaterial>();
  private readonly switchedOff = new Set<number>();
  private readonly former = new PairList();
  private readonly reports = new Reports();

  admits(colliderA: number, colliderB: number): boolean {
    return this.filter === undefined || this.filter(colliderA, colliderB);
  }

  admitsPair(pairs: Int32Array, pair: number): boolean {
    return this.admits(pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB]);
  }

  /** Whether a sweep may stop one of these colliders at the other. */
  leavesSolid(colliderA: number, colliderB: number): boolean {
    const isOff = this.switchedOff.size > 0 && this.switchedOff.has(keyOfPair(colliderA, colliderB));
    return !isOff && this.admits(colliderA, colliderB);
  }

  /** Before the manifolds are replaced. */
  remember({ pairs, contacts, first, count }: PairList): void {
    if (this.materials.size > 0) this.materials.clear();
    if (this.switchedOff.size > 0) this.switchedOff.clear();
    if (!this.preSolve) return;
    const [pair, contact] = [first * PairField.Stride, first * ContactField.Stride];
    this.former.reserve(count);
    this.former.pairs.set(pairs.subarray(pair, count * PairField.Stride), pair);
    this.former.contacts.set(contacts.subarray(contact, count * ContactField.Stride), contact);
  }

  /** Shows `preSolve` each contact that is about to be solved. */
  review(list: PairList): void {
    const { preSolve, reports, former } = this;
    const { pairs } = list;
    for (let i = 0; preSolve && i < list.liveCount; i++) {
      const index = list.live[i];
      const pair = index * PairField.Stride;
      if (pairs[pair + PairField.Color] >= GHOST) continue;
      reports.count = 0;
      describeStored(reports, 0, list, index);
      if (former.pairs[pair + PairField.Color] !== APART) describeStored(reports, 0, former, index);
      const material = preSolve(reports);
      if (material) this.override(list, index, material);
    }
  }

  /** Gives a contact a material for this step, or switches it off. */
  override({ pairs }: PairList, index: number, material: ContactMaterial): void {
    const pair = index * PairField.Stride;
    if (material.enabled) return void this.materials.set(index, material);
    pairs[pair + PairField.Color] = GHOST;
    pairs[pair + PairField.Flags] |= SWITCHED_OFF;
    this.switchedOff.add(keyOfPair(pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB]));
  }
}
