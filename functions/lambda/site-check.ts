import { siteCheck } from "../pipeline/site-check.js";
import { connect } from "../platform/aws/platform.js";

export const handler = siteCheck(connect);
