import { z } from 'zod';

const variableSchema = z.object({
  name: z.string(),
  /** JSON text. A secret that is stored already has none. */
  valueText: z.string().optional(),
  secret: z.boolean().optional(),
  /** Where its value lies in the secret store. */
  secretId: z.string().optional(),
});

export const environmentSchema = z.object({ name: z.string(), variables: z.array(variableSchema) });

export type EnvironmentVariable = z.infer<typeof variableSchema>;
export type Environment = z.infer<typeof environmentSchema>;

export interface EnvironmentList {
  /** It may be one that only a collection defines. */
  active: string | null;
  environments: Environment[];
}
