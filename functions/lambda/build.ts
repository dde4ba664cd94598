import { build } from "../pipeline/steps/build.js";
import { connect } from "../platform/aws/platform.js";

export const handler = build(connect);
