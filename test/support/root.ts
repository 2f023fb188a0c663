import { expect, test } from 'vitest';

const isRoot = process.getuid() === 0;

/** A test of what bench does as root. For any other user it is skipped, except under CI, where it fails. */
export function testAsRoot(name, body) {
  test.runIf(isRoot || process.env.CI)(name, () => {
    expect(isRoot, 'under CI the tests must run as root').toBe(true);
    return body();
  });
}
