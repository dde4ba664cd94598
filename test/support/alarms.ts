import { MINUTE } from "../../functions/platform/time.js";

/** The metric math that the stack uses, on series of numbers in which `undefined` is a gap. */
function calculate(expression, series) {
  const [, summed] = /^RUNNING_SUM\((.*)\)$/.exec(expression) ?? [];
  const functions = { FILL: (value, filler) => value ?? filler, IF: (condition, yes, no) => (condition ? yes : no) };
  const names = [...Object.keys(functions), ...Object.keys(series)];
  const pointwise = new Function(...names, `return ${(summed ?? expression).replaceAll(" AND ", " && ")}`);
  const columns = Object.values(series);
  let sum = 0;
  return columns[0].map((_, index) => {
    const value = pointwise(...Object.values(functions), ...columns.map((column) => column[index]));
    sum += value;
    return summed ? sum : value;
  });
}

function seriesOf({ Metric, Period, Stat }, points, now, length) {
  const dimension = Metric.Dimensions?.[0].Value;
  const own = points.filter(({ name, of }) => name === Metric.MetricName && (of === undefined || of === dimension));
  return Array.from({ length }, (_, index) => {
    const end = now - (length - 1 - index) * Period * 1000;
    const values = own.filter(({ at }) => at >= end - Period * 1000 && at < end).map(({ value = 1 }) => value);
    if (values.length === 0) return undefined;
    return Stat === "Sum" ? values.reduce((sum, value) => sum + value) : Math.max(...values);
  });
}

function valuesOf(alarm, points, now, length) {
  if (!alarm.Metrics)
    return seriesOf({ Metric: alarm, Period: alarm.Period, Stat: alarm.Statistic }, points, now, length);
  const inputs = alarm.Metrics.filter(({ MetricStat }) => MetricStat);
  const series = inputs.map(({ Id, MetricStat }) => [Id, seriesOf(MetricStat, points, now, length)]);
  return calculate(alarm.Metrics.find(({ Expression }) => Expression).Expression, Object.fromEntries(series));
}

/** Real datapoints from the wider range come first, and only what is still missing is filled in. */
function stateOf(alarm, values) {
  const isBelow = alarm.ComparisonOperator === "LessThanThreshold";
  const real = values.filter((value) => value !== undefined).slice(-alarm.EvaluationPeriods);
  const gapsBreach = real.length === alarm.EvaluationPeriods || alarm.TreatMissingData === "breaching";
  return gapsBreach && real.every((value) => value < alarm.Threshold === isBelow) ? "ALARM" : "OK";
}

/**
 * The changes of a template's alarm, made at `from`, over sliding windows. A point is `{ name, at, value, of }`, where
 * `of` is its dimension's value. CloudWatch reads more periods than it evaluates, and does not say how many: `extra`.
 */
export function changesOf(alarm, points, { from = 0, until, step = MINUTE, extra = 2 }) {
  const changes = [];
  let previous = "INSUFFICIENT_DATA";
  const warmUp = (alarm.WarmUpConfiguration?.WarmUpPeriodDurationInMinutes ?? 0) * MINUTE;
  for (let now = from + warmUp; now <= until; now += step) {
    const state = stateOf(alarm, valuesOf(alarm, points, now, alarm.EvaluationPeriods + extra));
    if (state !== previous) changes.push({ at: now, previous, state });
    previous = state;
  }
  return changes;
}
