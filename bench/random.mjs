/** Gives a function like `Math.random`, whose numbers are the same for the same seed. */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
