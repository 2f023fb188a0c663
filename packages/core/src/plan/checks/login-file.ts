import { locate } from '../scope/files.js';
import { report } from '../scope/scope.js';
import { type Check, removeOrSwitch } from './check.js';

const KEY = ['agent', 'login_file'];

export const checkLoginFile: Check = (scope, { given, harness, runsAgent }) => {
  if (!given.login_file || !runsAgent) return;
  if (!harness.loginFile) {
    report(scope, KEY, {
      kind: 'contract',
      message: `the harness "${harness.name}" reads no login file`,
      fix: removeOrSwitch(scope, harness, (other) => other.loginFile !== undefined),
    });
  } else if (!scope.resolution.mock) locate(scope, KEY, given.login_file, 'file');
};
