import { z } from 'zod';
import { containerShape } from '../../../spec/schema/sandbox.js';

export const containerOptions = z.strictObject(containerShape).partial().required({ container: true });

export type ContainerOptions = z.output<typeof containerOptions>;
