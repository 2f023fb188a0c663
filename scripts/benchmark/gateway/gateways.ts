// A process that holds only gateways, each with a recording, so that its peak memory is theirs.
// Usage: fork with URL COUNT FILE. It sends the gateways' URLs, and answers any message with its calls and peak memory.
import { appendFileSync } from 'node:fs';
import { Gateway, Outbound, providerSource, RecordingWriter } from '@bench/gateway';

const [baseUrl = '', count, file = ''] = process.argv.slice(2);
const source = providerSource(new Outbound({}), baseUrl);
let metered = 0;

const gateways = await Promise.all(
  Array.from({ length: Number(count) }, () => {
    const writer = new RecordingWriter((line) => appendFileSync(file, `${JSON.stringify(line)}\n`), structuredClone);
    return Gateway.open({
      source,
      baseUrl,
      hostedTools: false,
      onCall(call) {
        if (call.reply?.usage) metered++;
        writer.add(call);
      },
    });
  }),
);
process.send?.(gateways.map(({ url }) => url));
process.on('message', () => process.send?.({ metered, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
process.once('disconnect', () => process.exit());
