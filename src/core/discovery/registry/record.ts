import { z } from 'zod';

// The Registry writes null for some empty fields, and publishers write numbers where the schema has strings.
const optional = <Type extends z.ZodType>(type: Type): z.ZodType<z.output<Type> | undefined> =>
  type.nullish().transform((value) => value ?? undefined);
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const text = optional(scalar);

const plainInput = z
  .object({
    description: text,
    value: text,
    default: text,
    placeholder: text,
    format: text,
    choices: optional(z.array(scalar)),
    isRequired: optional(z.boolean()),
    isSecret: optional(z.boolean()),
  })
  .partial();
const variables = optional(z.record(z.string(), plainInput));
const input = plainInput
  .extend({ name: text, type: text, valueHint: text, isRepeated: optional(z.boolean()), variables })
  .partial();
const inputs = optional(z.array(input)).optional();

const registryPackage = z.object({
  registryType: z.string(),
  identifier: z.string(),
  version: text.optional(),
  registryBaseUrl: text.optional(),
  transport: optional(z.object({ type: z.string() })).optional(),
  runtimeArguments: inputs,
  packageArguments: inputs,
  environmentVariables: inputs,
});
const remote = z.object({ type: z.string(), url: z.string(), headers: inputs, variables: variables.optional() });

const OFFICIAL = 'io.modelcontextprotocol.registry/official';
const response = z.object({
  server: z.object({
    name: z.string(),
    version: scalar,
    title: text.optional(),
    description: text.optional(),
    websiteUrl: text.optional(),
    repository: optional(z.object({ url: text.optional() })).optional(),
    packages: optional(z.array(registryPackage)).optional(),
    remotes: optional(z.array(remote)).optional(),
  }),
  _meta: optional(
    z.object({
      [OFFICIAL]: z
        .object({ status: text, updatedAt: text, isLatest: optional(z.boolean()) })
        .partial()
        .optional(),
    }),
  ).optional(),
});

export type Input = z.output<typeof input>;
export type Package = z.output<typeof registryPackage>;
export type Remote = z.output<typeof remote>;
export type RegistryRecord = z.output<typeof response>['server'] & {
  /** `active`, `deprecated` or `deleted`. */
  status?: string;
  updatedAt?: string;
  isLatest?: boolean;
};

/** One version of one server, or undefined where it does not follow the schema of `server.json`. */
export function parseRecord(value: unknown): RegistryRecord | undefined {
  const { data } = response.safeParse(value);
  return data && { ...data.server, ...data._meta?.[OFFICIAL] };
}
