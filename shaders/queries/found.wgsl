// A list that threads add to, in no order.
struct Found {
  count: atomic<u32>,
  items: array<u32>,
}

var<storage, read_write> found: Found;

fn addFound(item: u32) {
  found.items[atomicAdd(&found.count, 1u)] = item;
}
