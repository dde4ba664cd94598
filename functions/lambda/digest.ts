import { connect } from "../platform/aws/platform.js";
import { digest } from "../publishing/digest.js";

export const handler = digest(connect);
