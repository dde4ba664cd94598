import { connect } from "../platform/aws/platform.js";
import { verify } from "../publishing/steps/verify.js";

export const handler = verify(connect);
