/** Four significant digits, for people. */
export const rounded = (value) => String(Number(value.toPrecision(4)));
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
/**
 * Text as a string literal of both JavaScript and Python, on one line. Nothing in it can end a
 * script element, steer a terminal, or reorder the code around it.
 */
export function quoted(text) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return JSON.stringify(text).replace(/[<\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}
