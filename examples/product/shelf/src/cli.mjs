import { readFileSync } from 'node:fs';
import { serve } from './server.mjs';

const USAGE = 'usage: shelf list [--below N] | shelf serve CONFIG';

async function list([flag, value]) {
  const { url } = JSON.parse(readFileSync('shelf.config.json', 'utf8'));
  const items = await (await fetch(`${url}/items`)).json();
  // The docs and the skill do not mention --retired.
  const wanted = items.filter((item) => Boolean(item.retired) === (flag === '--retired'));
  const shown = flag === '--below' ? wanted.filter((item) => item.count < Number(value)) : wanted;
  for (const { name } of shown) console.log(name);
}

export async function main([command, ...args]) {
  if (command === 'list') return list(args);
  if (command === 'serve') return serve(JSON.parse(readFileSync(args[0], 'utf8')));
  console.error(USAGE);
  process.exitCode = 2;
}
