// For a kernel with one thread per entry of the list of contacts, before the second checkpoint has counted them. It declares `contacts`.

#import "../common/each.wgsl"
#import "./found.wgsl"

fn itemCount() -> u32 {
  return countIfWhole(contacts.plainCount + contacts.seamCount, contacts.plainCount, contacts.seamCount);
}

fn run(item: u32) {
  runOnContact(item, contactIndexOf(item, contacts.plainCount));
}
