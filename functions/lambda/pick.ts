import { pick } from "../pipeline/steps/pick.js";
import { connect } from "../platform/aws/platform.js";

export const handler = pick(connect);
