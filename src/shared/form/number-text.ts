const LOOSE_NUMBER = /^([+-]?)(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i;

/** The number as JSON, with its digits as typed: `007` is `7`, `.5` is `0.5`, `48.0` stays. Undefined for no number. */
export function jsonNumber(text: string): string | undefined {
  const [, sign, whole = '', fraction = '', exponent = ''] = LOOSE_NUMBER.exec(text.trim()) ?? [];
  if (!whole && !fraction) return undefined;
  return `${sign === '-' ? '-' : ''}${whole.replace(/^0+/, '') || '0'}${fraction && `.${fraction}`}${exponent}`;
}
