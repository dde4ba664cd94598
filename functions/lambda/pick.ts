import { connect } from "../platform/aws/platform.js";
import { pick } from "../publishing/steps/pick.js";

export const handler = pick(connect);
