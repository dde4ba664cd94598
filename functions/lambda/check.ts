import { connect } from "../platform/aws/platform.js";
import { check } from "../publishing/steps/check.js";

export const handler = check(connect);
