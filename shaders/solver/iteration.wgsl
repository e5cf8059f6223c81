// What the iterations share: one phase of one contact, on copies of its two bodies.

#import "../common/status.wgsl"
#import "../math/finite.wgsl"
#import "./constraints.wgsl"
#import "./motions.wgsl"
#import { actOnContact, carryImpulses, gaugeContact, needsWarmStart, noteApproaches, warmStart, weighContact }

var<storage, read_write> coldData: array<ColdData>;

fn keepsColdData() -> bool {
  return (plan.bounces | plan.talliesImpulses | plan.talliesAll) != 0;
}

fn solve(index: u32, flags: u32, work: ptr<function, Work>, contact: ptr<function, Constraint>, a: ptr<function, Motion>, b: ptr<function, Motion>, phase: u32) {
  var noted: Approaches;
  if noteApproaches(&noted, *work, *contact, (flags & (IS_AHEAD | HAS_PUSHED)) == IS_AHEAD) && keepsColdData() {
    coldData[index].approaches = vec2f(noted.approach1, noted.approach2);
  }
  actOnContact(work, contact, a, b, phase == BIASED_PHASE);
  var own = Carried((*contact).row1.impulse, (*contact).row2.impulse, (*contact).tangentRow.impulse, (*contact).rollingImpulse);
  if (flags & TALLIED) != 0 { coldData[index].totals += vec3f(own.normalImpulse1, own.normalImpulse2, own.tangentImpulse); }
  if (flags & HAS_PUSHED) == 0 && own.normalImpulse1 + own.normalImpulse2 > 0.0 { setHead(index, flags | HAS_PUSHED); }
  if phase == RELAX_PHASE { carryImpulses(&own, *contact); }
  storeImpulses(index, own, (flags & TWO_POINTS) != 0);
}

// Returns whether the bodies are to be written. A contact that has nothing to do writes nothing.
fn iterate(index: u32, stored: StoredConstraint, a: ptr<function, Motion>, b: ptr<function, Motion>, phase: u32) -> bool {
  var contact = constraintOf(index, stored);
  var work: Work;
  var acts: bool;
  if phase == WARM_START_PHASE { acts = needsWarmStart(contact, *a, *b); } else { acts = gaugeContact(&work, contact, *a, *b, contact.row2.mass != 0); }
  if acts {
    weighContact(&contact, *a, *b, contact.row2.mass != 0);
    if phase == WARM_START_PHASE { warmStart(contact, a, b); } else { solve(index, stored.head.x, &work, &contact, a, b, phase); }
  }
  // A body that is running away takes no other with it.
  return acts && isInRange(abs((*a).velocity) + abs((*b).velocity));
}
