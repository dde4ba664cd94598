import { digest } from "../pipeline/digest.js";
import { connect } from "../platform/aws/platform.js";

export const handler = digest(connect);
