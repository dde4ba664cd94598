import { connect } from "../platform/aws/platform.js";
import { deploy } from "../publishing/steps/deploy.js";

export const handler = deploy(connect);
