// What PDF.js uses and Node 20 lacks.
import "core-js/actual/array-buffer/transfer-to-fixed-length.js";
import "core-js/actual/iterator/index.js";
import "core-js/actual/promise/try.js";
import "core-js/actual/promise/with-resolvers.js";
import "core-js/actual/set/difference.js";
import "core-js/actual/set/intersection.js";
