import { connect } from "../platform/aws/platform.js";
import { build } from "../publishing/steps/build.js";

export const handler = build(connect);
