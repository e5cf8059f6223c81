// The frame of a kernel with one thread per contact of colour `argument`.

fn itemCount() -> u32 {
  return status.colors[argument].count;
}

fn run(item: u32) {
  solveContact(item);
}
