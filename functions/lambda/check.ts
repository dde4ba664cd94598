import { check } from "../pipeline/steps/check.js";
import { connect } from "../platform/aws/platform.js";

export const handler = check(connect);
