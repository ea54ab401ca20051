import { parseTemplate } from 'url-template';

interface Variable {
  name: string;
  /** The URI is whole without it. */
  isOptional: boolean;
  isList: boolean;
}

/** The variables of an RFC 6570 template, each once. */
export function variablesOf(template: string): Variable[] {
  const variables = [...template.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)].flatMap(([, operator = '', names = '']) =>
    names.split(',').map((spec) => ({
      name: spec.replace(/[:*].*/, ''),
      isOptional: operator !== '' && operator !== '+',
      isList: spec.endsWith('*'),
    })),
  );
  return [...new Map(variables.map((variable) => [variable.name, variable])).values()];
}

/** Half a surrogate pair cannot be percent-encoded. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

/** An empty value is left out, and that of an exploded variable is split at its commas. */
export function expandTemplate(template: string, values: Map<string, string>): string {
  const context: Record<string, string | string[]> = Object.create(null);
  for (const { name, isList } of variablesOf(template)) {
    const value = wellFormed(values.get(name) ?? '');
    if (value) context[name] = isList ? value.split(',') : value;
  }
  return parseTemplate(wellFormed(template)).expand(context);
}
