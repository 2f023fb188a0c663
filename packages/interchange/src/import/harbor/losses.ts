import { z } from '@bench/core/spi';
import { parseYaml } from '@bench/core/system';
import { globSync } from 'tinyglobby';
import type { Note } from '../../conversion/conversion.js';
import { DOCKERFILE, type DockerfileFacts, factsOf } from './dockerfile.js';
import { COMPOSE_FILE } from './image.js';
import type { NetworkLosses } from './network.js';
import type { Source } from './source.js';
import type { Assignment } from './steps.js';
import { variablesOf } from './variables.js';

type Finding = string | false | undefined;

interface Found extends NetworkLosses {
  assignment: Assignment;
  hasSkills: boolean;
  /** Why MCP servers are left out. */
  servers: string[];
}

const isRoot = (user: string | number): boolean => /^(root|0)(:|$)/.test(String(user));

/** All that Harbor would do for this task, and bench does not. */
export function lossesOf(source: Source, found: Found): Note[] {
  const { agent, verifier, environment, solution, artifacts, steps } = source.config;
  const { assignment } = found;
  const unset = (table: string, env: Record<string, string>): Finding => {
    const { fromHost } = variablesOf(env);
    return fromHost.length > 0 && `[${table}] takes ${fromHost.join(', ')} from the host; only a default is kept`;
  };
  const grading: Finding[] = [
    found.verifier.gains && "the narrower network of the verifier: the tests share the agent's",
    found.verifier.loses &&
      "the wider network of the verifier: the tests share the agent's, so put what they download in the image",
    found.leftOut.length > 0 &&
      `${found.leftOut.join(', ')} in allowed_hosts: list each host in network.allow, or write network: open`,
    ...Object.entries({ agent, verifier }).map(
      ([table, { user = 0 }]) => !isRoot(user) && `the user of [${table}], ${user}: commands run as root`,
    ),
    ...found.servers,
    ...assignment.losses,
    Boolean(environment.gpus || environment.tpu) && 'its GPUs or TPU',
    environment.healthcheck !== undefined && 'the health check: nothing is waited for',
    (verifier.environment_mode === 'separate' || verifier.environment !== undefined) &&
      "the verifier's own container: the tests run in the agent's",
    verifier.collect.length > 0 && 'the commands of verifier.collect',
    unset('environment', environment.env),
    unset('verifier', verifier.env),
    source.has(COMPOSE_FILE) && `${COMPOSE_FILE}, with the services ${servicesIn(source.read(COMPOSE_FILE))}`,
    ...(source.has(DOCKERFILE) ? dockerfileLosses(factsOf(source.read(DOCKERFILE))) : []),
    environment.skills_dir !== undefined &&
      !found.hasSkills &&
      `the skills in ${environment.skills_dir}: copy them out, and name them in agent.plugins`,
    /(^|[\s`'"(])(~\/|\$\{?HOME\b)/.test(assignment.prompt) &&
      "the instruction names the home folder, and the agent's HOME is not the tests'",
    assignment.testScripts.some((script) => script.includes('/logs/agent')) &&
      'tests/test.sh reads /logs/agent, which bench does not fill',
    globSync(['.harborignore', 'tests/**/.harborignore'], { cwd: source.dir, dot: true }).length > 0 &&
      '.harborignore: the files that it leaves out are copied too',
  ];
  const others: Finding[] = [
    found.losesPorts && 'the ports of allowed_hosts other than 80 and 443: add each to network.allow as HOST:PORT',
    (environment.storage_mb ?? environment.storage) !== undefined && 'the limit on storage',
    artifacts.length > 0 && 'the artifacts: only changes in the working folder are recorded',
    steps.length > 1 &&
      'a new session and a time limit for each step: the steps share one session, and the sum of the limits',
    assignment.timeout_seconds === undefined && "unlimited time for the agent: it has bench's limits.timeout_seconds",
    unset('solution', solution.env),
  ];
  const notes = (findings: Finding[], grading: boolean): Note[] =>
    findings.flatMap((message) => (message ? [{ message, grading }] : []));
  return [...notes(grading, true), ...notes(others, false)];
}

function servicesIn(compose: string): string {
  try {
    const { services } = z.object({ services: z.record(z.string(), z.unknown()) }).parse(parseYaml(compose).toJS());
    return Object.keys(services).join(', ') || 'that it defines';
  } catch {
    // The names only help to explain what is lost.
    return 'that it defines';
  }
}

function dockerfileLosses({ user = 'root', hasEntryPoint, copies }: DockerfileFacts): Finding[] {
  return [
    !isRoot(user) && `the Dockerfile's USER, ${user}: commands run as root`,
    hasEntryPoint && "the Dockerfile's ENTRYPOINT: it is not run",
    copies.some(({ target }) => /^\/tests(\/|$)/.test(target)) &&
      'what the Dockerfile puts in /tests: tests/ replaces it',
  ];
}
