// What the simulations share.
export const logistic = (value) => 1 / (1 + Math.exp(-value));
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Mulberry32, with Box-Muller normals. */
export function randomStream(seed) {
  let state = seed;
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 1 | state);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), 61 | bits);
    return (((bits ^ (bits >>> 14)) >>> 0) + 0.5) / 2 ** 32;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}
