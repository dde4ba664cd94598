export { crontab } from "./crontab.js";
export type { UnitJob, UnitsInput } from "./plan.js";
export { systemdUnits } from "./systemd.js";
