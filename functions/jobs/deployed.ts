import type { ParameterStore } from "../platform/aws/parameter-store.js";
import { decodeRecord } from "../platform/records.js";
import type { JobSpec } from "./spec.js";

/** Each job has a parameter of its own, since neither one parameter nor a function's environment could hold many. */
export async function deployedJobs(parameters: ParameterStore): Promise<JobSpec[]> {
  const specs = (await parameters.below("jobs")).map((text) => decodeRecord<JobSpec>(text, "A job's parameter"));
  return specs.sort((a, b) => (a.name < b.name ? -1 : 1));
}
