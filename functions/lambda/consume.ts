import { consume } from "../pipeline/steps/consume.js";
import { connect } from "../platform/aws/platform.js";

export const handler = consume(connect);
