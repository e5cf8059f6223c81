#import "./reports.wgsl"

// Claims a place in the ring atomically. It never writes over a report that the host has yet to read.
fn append(report: Report) {
  let index = atomicAdd(&reportRing.count, 1u);
  if index - plan.reportsRead < plan.reportCapacity { reportRing.items[index % plan.reportCapacity] = report; }
}
