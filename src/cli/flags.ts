import { InvalidArgumentError } from 'commander';
import { splitPair } from '#shared/config/command-line.ts';
import { usageError } from '#shared/problem.ts';

/** For an option that can be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

export function pairsOf(flag: string, texts: string[] = [], separator = '='): [string, string][] {
  return texts.map((text) => {
    if (text.indexOf(separator) > 0) return splitPair(text, separator);
    throw usageError(
      `A value of ${flag} has no name before a "${separator}".`,
      `Write it as ${flag} "NAME${separator}value".`,
    );
  });
}
