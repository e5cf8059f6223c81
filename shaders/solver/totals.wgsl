#import "../narrow-phase/contact-list.wgsl"
#import "./state.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> coldData: array<ColdData>;

// All of a tallied contact's normal impulse in this step, N·s.
fn normalTotalAt(place: u32) -> f32 {
  let totals = coldData[indexAt(place)].totals;
  return totals.x + totals.y;
}
