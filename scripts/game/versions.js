// The game versions for which psn ships data.
"use strict";

module.exports = [
  "1.19", "1.19.2", "1.19.4", "1.20.1", "1.20.4", "1.20.6",
  "1.21.1", "1.21.4", "1.21.6", "1.21.8", "1.21.11", "26.1",
];
