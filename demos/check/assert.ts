// What the checks use of "node:assert/strict". The site's build puts this in its place.

import { assert } from "chai";

export default { ok: assert.isOk, equal: assert.strictEqual, deepEqual: assert.deepEqual, fail: assert.fail };
