const POINTS_PER_UNIT = new Map(Object.entries({ pt: 1, pc: 12, in: 72, cm: 72 / 2.54, mm: 7.2 / 2.54, px: 0.75 }));

/** A length such as 2.5cm, in points. One without a unit is taken as it is. */
export function lengthOf(written: string | undefined): number | undefined {
  const [, amount, unit] = /^(-?[\d.]{1,30})([a-z]*)$/.exec(written?.trim() ?? "") ?? [];
  const length = Number(amount) * (unit ? (POINTS_PER_UNIT.get(unit) ?? Number.NaN) : 1);
  return Number.isFinite(length) ? length : undefined;
}
