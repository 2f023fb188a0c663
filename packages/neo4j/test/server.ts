import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import neo4j from 'neo4j-driver';
import { onTestFinished } from 'vitest';

const LIB = fileURLToPath(new URL('../../../.tools/neo4j/lib', import.meta.url));

/** A loopback port on which nothing listens. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = probe.address();
  await once(probe.close(), 'close');
  return Number(typeof address === 'object' && address?.port);
}

/** A loopback port that accepts connections and never answers, as a paused container does. */
export async function silentPort() {
  const port = await freePort();
  const server = createServer((socket) => socket.on('error', () => {}).unref());
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return port;
}

/** A Neo4j server on loopback that speaks Bolt only, asks for a password and reports to nobody. */
export async function startNeo4j(password: string) {
  const jars = readdirSync(LIB).map((jar) => join(LIB, jar));
  const home = mkdtempSync(join(tmpdir(), 'neo4j-'));
  const address = `127.0.0.1:${await freePort()}`;
  const settings = {
    'server.default_listen_address': '127.0.0.1',
    'server.bolt.enabled': true,
    'server.bolt.listen_address': address,
    'server.bolt.advertised_address': address,
    'server.bolt.telemetry.enabled': false,
    'server.http.enabled': false,
    'server.https.enabled': false,
    'dbms.security.auth_enabled': true,
    'dbms.usage_report.enabled': false,
    'server.memory.pagecache.size': '32m',
    'db.tx_log.preallocate': false,
  };
  const lines = Object.entries(settings).map(([key, value]) => `${key}=${value}\n`);
  writeFileSync(join(home, 'neo4j.conf'), lines.join(''));

  const quickStart = ['-XX:TieredStopAtLevel=1', '-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote'];
  const jvm = [...quickStart, '-Xms512m', '-Xmx512m', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-cp', jars.join(':')];
  const main = ['org.neo4j.server.CommunityEntryPoint', `--home-dir=${home}`, `--config-dir=${home}`, '--console-mode'];
  const server = execa('java', [...jvm, ...main], { cwd: home, reject: false });
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => String(chunk).includes('Started.') && resolve(undefined));
    server.then(({ message, stdout }) => reject(new Error(`Neo4j did not start: ${message ?? stdout}`)));
  });

  const url = `bolt://${address}`;
  const login = (secret: string) =>
    neo4j.driver(url, neo4j.auth.basic('neo4j', secret), { disableLosslessIntegers: true });
  const first = login('neo4j');
  await first.executeQuery(
    "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password",
    { password },
    { database: 'system' },
  );
  await first.close();

  const driver = login(password);
  return {
    url,
    async cypher(query: string, parameters = {}) {
      const { records } = await driver.executeQuery(query, parameters);
      return records.map((record) => record.toObject());
    },
    async stop() {
      await driver.close();
      server.kill('SIGKILL');
      await server;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
