/** A number as a summand. JavaScript prints the shortest digits that read back as the same bits. */
export const signed = (value, space = '') => `${value < 0 ? '-' : '+'}${space}${Math.abs(value)}`;
