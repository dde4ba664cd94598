import { connect } from "../platform/aws/platform.js";
import { consume } from "../publishing/steps/consume.js";

export const handler = consume(connect);
