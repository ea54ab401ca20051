import { z } from 'zod';
import { type EnvironmentList, environmentSchema } from '../collections/environment.ts';
import { takes } from './index.ts';

export const channels = {
  list: takes(z.void()).gives<EnvironmentList>(),
  choose: takes(z.string().nullable()).gives<EnvironmentList>(),
  save: takes(
    z.object({ active: z.string().nullable(), environments: z.array(environmentSchema) }),
  ).gives<EnvironmentList>(),
};

declare module './index.ts' {
  interface Contract {
    environments: typeof channels;
  }
}
