import { connect } from "../platform/aws/platform.js";
import { review } from "../review/respond.js";

export const handler = review(connect);
