import { connect } from "../platform/aws/platform.js";
import { siteCheck } from "../publishing/site-check.js";

export const handler = siteCheck(connect);
