import { review } from "../desk/respond.js";
import { connect } from "../platform/aws/platform.js";

export const handler = review(connect);
