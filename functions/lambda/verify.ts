import { verify } from "../pipeline/steps/verify.js";
import { connect } from "../platform/aws/platform.js";

export const handler = verify(connect);
