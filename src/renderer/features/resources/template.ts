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

/** `{{variable}}` and `${secret:NAME}`, which the engine must still find, to fill them in. */
const ENCODED_REFERENCE = /%7B%7B(?:[\w.-]|%20)+%7D%7D|(?:\$|%24)%7Bsecret(?:[\w.:/-]|%2F|%3A)+%7D/g;

/** Half a surrogate pair cannot be percent-encoded. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

/** An empty value is left out, and that of an exploded variable is split at its commas. */
export function expandTemplate(template: string, values: Map<string, string>): string {
  const context: Record<string, string | string[]> = Object.create(null);
  for (const { name, isList } of variablesOf(template)) {
    const value = wellFormed(values.get(name) ?? '');
    if (value) context[name] = isList ? value.split(',') : value;
  }
  return parseTemplate(wellFormed(template)).expand(context).replace(ENCODED_REFERENCE, decodeURIComponent);
}
