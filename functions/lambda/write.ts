import { connect } from "../platform/aws/platform.js";
import { write } from "../publishing/steps/write.js";

export const handler = write(connect);
