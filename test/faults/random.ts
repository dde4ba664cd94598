import fc from "fast-check";

/** Whole numbers below a limit, from the suite's seed. */
export function seeded() {
  const numbers = fc.sample(fc.noBias(fc.nat()), 20_000);
  return (limit) => numbers.pop() % limit;
}
