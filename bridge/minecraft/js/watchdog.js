"use strict";
// Runs in a thread of its own, so that the process ends with its parent even while it is stuck.

const { workerData: parent } = require("node:worker_threads");

setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 1000);
