// What the iterations share: one phase of one contact, on copies of its two bodies.

#import "../common/shrink.wgsl"
#import "../common/status.wgsl"
#import "../math/finite.wgsl"
#import "./motions.wgsl"
#import { actOnContact, carryImpulses, gaugeContact, needsWarmStart, noteApproaches, reweighContact, warmStart }

var<storage, read> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<Impulses>;
var<storage, read_write> coldData: array<ColdData>;

fn bodiesOfConstraint(index: u32) -> vec2u {
  return constraints[index].bodiesAndNormal.xy & vec2u(SLOT_MASK);
}

fn storeImpulses(index: u32, contact: Constraint, isTallied: bool, isLast: bool) {
  let totals = vec2f(contact.row1.total, contact.row2.total);
  var own = Carried(contact.row1.impulse, contact.row2.impulse, contact.tangentRow.impulse, contact.rollingImpulse);
  if isTallied { coldData[index].totals = vec3f(totals, coldData[index].totals.z + own.tangentImpulse); }
  if isLast { carryImpulses(&own, contact); }
  impulses[index] = Impulses(vec2f(own.normalImpulse1, own.normalImpulse2), own.tangentImpulse, own.rollingImpulse, totals);
}

// Returns whether the bodies are to be written. A contact that has nothing to do reads no tangent row, and writes nothing.
fn iterate(index: u32, a: ptr<function, Motion>, b: ptr<function, Motion>, phase: u32) -> bool {
  let head = constraints[index].bodiesAndNormal;
  let first = constraints[index].first;
  var stored = StoredConstraint(head, first, vec4f(first.xyz, 0.0), vec4f());
  if (head.x & (TWO_POINTS | HAS_SURFACE_SPEED)) != 0 { stored.second = constraints[index].second; }
  let former = impulses[index];
  let speedScale = speedScaleOf(shrinkFlagsOf(stored));
  var contact = unpackConstraint(stored, former, speedScale);
  var work: Work;
  var acts: bool;
  if phase == WARM_START_PHASE { acts = needsWarmStart(contact, *a, *b); } else { acts = gaugeContact(&work, contact, *a, *b, contact.row2.mass != 0); }
  if acts {
    stored.tangent = constraints[index].tangent;
    contact = unpackConstraint(stored, former, speedScale);
    reweighContact(&contact, *a, *b);
    if phase == WARM_START_PHASE {
      warmStart(contact, a, b, true);
    } else {
      var noted: Approaches;
      if noteApproaches(&noted, work, contact, (head.x & IS_AHEAD) != 0) { coldData[index].approaches = vec2f(noted.approach1, noted.approach2); }
      actOnContact(&work, &contact, a, b, phase == BIASED_PHASE);
      storeImpulses(index, contact, (head.y & TALLIED) != 0, phase == RELAX_PHASE);
    }
  }
  // A body that is running away takes no other with it.
  return acts && isInRange(abs((*a).velocity) + abs((*b).velocity));
}
