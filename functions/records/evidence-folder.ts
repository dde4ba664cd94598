export const EVIDENCE_FOLDER = "evidence/posts/";
