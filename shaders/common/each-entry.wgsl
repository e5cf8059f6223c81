// Runs a kernel for each entry of the list of contacts, once the second checkpoint has counted them.

#import "../narrow-phase/contact-list.wgsl"
#import "./each.wgsl"

var<storage, read> contacts: Contacts;

fn itemCount() -> u32 {
  return status.manifoldCount;
}

fn run(item: u32) {
  runOnContact(item, entryIndexOf(item));
}
