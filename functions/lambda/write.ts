import { write } from "../pipeline/steps/write.js";
import { connect } from "../platform/aws/platform.js";

export const handler = write(connect);
