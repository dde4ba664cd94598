import { deploy } from "../pipeline/steps/deploy.js";
import { connect } from "../platform/aws/platform.js";

export const handler = deploy(connect);
