const mostNames = 30;

/** Four significant digits, for people. */
export const rounded = (value: number): string => String(Number(value.toPrecision(4)));

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * Text as a string literal of both JavaScript and Python, on one line. Nothing in it can end a
 * script element, steer a terminal, or reorder the code around it.
 */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[<\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}

/** For a message that asks the caller to choose one. */
export const namesToChoose = (names: readonly string[]): string =>
  listed(names.map(quoted), mostNames);

/** The first few of a list that may be long. */
export function listed(items: readonly string[], most = 8): string {
  const hidden = items.length - most;
  return items.slice(0, most).join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
