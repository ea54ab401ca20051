import { compareNumber } from 'lossless-json';
import { isObject, jsonType } from '#shared/catalog.ts';
import { asNumber, exactJson } from '#shared/schema/exact.ts';

export const VALUE_TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'] as const;
/** Here `number` stands only for numbers with a fraction, so that no two types overlap. */
export type ValueType = (typeof VALUE_TYPES)[number];

export function typeOfValue(value: unknown): ValueType {
  const number = asNumber(value);
  if (number !== undefined) return Number.isInteger(number) ? 'integer' : 'number';
  return jsonType(value) as ValueType;
}

/** Whether the `type` keyword, if there is one, lets this type through. */
export function typeAllows({ type: stated, nullable }: Record<string, unknown>, type: ValueType): boolean {
  if (stated === undefined || (type === 'null' && nullable === true)) return true;
  const types: unknown[] = Array.isArray(stated) ? stated : [stated];
  return types.includes(type) || (type === 'integer' && types.includes('number'));
}

/** Equal for equal JSON values: `1.0` is `1`, yet 9007199254740993 is not 9007199254740992. Keys must be sorted. */
export function valueKey(value: unknown): string {
  const number = asNumber(value);
  if (number !== undefined) return Math.abs(number) > Number.MAX_SAFE_INTEGER ? exactJson(value) : String(number);
  if (Array.isArray(value)) return `[${value.map(valueKey).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? '';
  const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${valueKey(item)}`);
  return `{${members.join(',')}}`;
}

export function compareNumbers(a: unknown, b: unknown): number {
  return Math.sign(Number(asNumber(a)) - Number(asNumber(b))) || compareNumber(exactJson(a), exactJson(b));
}
