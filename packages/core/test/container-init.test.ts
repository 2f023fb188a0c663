import { execa } from 'execa';
import { expect, test } from 'vitest';
import { INIT_SCRIPT, NOT_PROCESS_ONE } from '../src/builtin/sandboxes/container/init.js';

/** The init script signals every process that it can see, so it runs only in a PID namespace that the test makes. */
function inNewNamespace(script: string, orders: string) {
  const namespaces = ['--user', '--map-root-user', '--pid', '--fork', '--mount-proc'];
  const isolated = `[ $$ = 1 ] || exit 99; ${script}`;
  return execa('unshare', [...namespaces, 'sh', '-c', isolated, INIT_SCRIPT], { input: orders, reject: false });
}

test('an init script that is not process 1 takes no order, and the processes beside it live on', async () => {
  // Ended by SIGTERM the bystander exits 143, and by the init script's SIGKILL 137.
  const script = 'sleep 60 & sh -c "$0"; echo "init $?"; kill $!; wait $!; echo "bystander $?"';
  const { stdout, stderr } = await inNewNamespace(script, 'all KILL\n');
  expect(stdout.split('\n')).toEqual(['init 1', 'bystander 143']);
  expect(stderr).toContain(NOT_PROCESS_ONE);
});

test('an init script that is process 1 clears its namespace', async () => {
  const { stdout, exitCode } = await inNewNamespace('sleep 600 & exec sh -c "$0"', 'clear\n');
  expect([stdout, exitCode]).toEqual(['ok\nok', 0]);
});
