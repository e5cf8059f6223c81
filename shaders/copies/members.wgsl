// A body or joint of a copy. If its slot has another id, it has been destroyed.
struct Member {
  slot: u32,
  id: u32,
}

struct Members {
  count: u32,
  items: array<Member>,
}
