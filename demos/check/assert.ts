// What the checks use of "node:assert/strict". The site's build puts this in its place.

import { assert } from "chai";

export default {
  ok: (value: unknown, message?: string): void => assert.isOk(value, message),
  equal: (actual: unknown, expected: unknown, message?: string): void => assert.strictEqual(actual, expected, message),
  deepEqual: (actual: unknown, expected: unknown, message?: string): void =>
    assert.deepEqual(actual, expected, message),
  fail: (message: string): never => assert.fail(message),
};
