// JSON that loses no digit. Commands and marks hold 64-bit numbers, which must go back exactly as they came.

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/g;
/** It cannot match inside a string, where every quote is escaped. */
const KEPT_DIGITS = /\{"\$digits":"(-?\d+)"\}/g;

export function parse<T>(text: string): T {
  const keep = (token: string): string =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"$digits":"${token}"}` : token;
  return JSON.parse(text.replace(STRING_OR_NUMBER, keep));
}

export function stringify(value: unknown): string {
  return JSON.stringify(value).replace(KEPT_DIGITS, "$1");
}
