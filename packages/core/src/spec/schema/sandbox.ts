import { z } from 'zod';
import { pathText, text, variableName } from './scalars.js';
import { unsettable } from './unsettable.js';

const name = text.describe('auto, bubblewrap, none, or a sandbox that a plugin brings');

export const containerPath = pathText.regex(
  /^(\/(?!\.\.?(\/|$))[^/]+)+$/,
  'must be an absolute path below /, such as /app',
);

export const containerShape = {
  container: text
    .regex(/^[^\s-]\S*$/, 'must be the name of an image')
    .describe('The image to run in; pulled if need be'),
  build: pathText.describe('A folder with a Dockerfile, whose image is built and run in'),
  build_timeout_seconds: z.number().positive().max(86_400).describe('How long the build or the pull may take'),
  cpus: z.number().min(0.01).describe("The container's share of processors, such as 1.5"),
  memory_mb: z.int().min(6).describe("The container's memory, in MiB"),
  workdir: containerPath.or(z.literal('/')).describe('Where the container has the workspace'),
  from_image: z.boolean().describe("The workspace starts as what the image has at workdir, by default the image's own"),
  root: z
    .union([z.boolean(), z.literal('graders')])
    .describe("Who runs as the container's root: all commands, or those that grade"),
  keep_processes: z.boolean().describe('What a command leaves running, such as a server, is there for the next'),
  env: z.record(variableName, z.string()).describe("Variables to add to the image's"),
  engine: z.enum(['podman', 'docker']).describe('Podman by default, where it is installed'),
};

const settings = z.strictObject(
  unsettable({
    use: name,
    readable: z.array(pathText).describe('Further files and folders that the trial may read'),
    ...containerShape,
    options: z.record(z.string(), z.unknown()).describe("Checked by the schema of a plugin's sandbox"),
  }),
);

export const sandboxSchema = z.union([name, settings]).describe('Where the agent and the commands that grade it run');

export type SandboxSetting = z.output<typeof sandboxSchema>;
