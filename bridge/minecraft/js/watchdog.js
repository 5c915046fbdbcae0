"use strict";
// Kills a process, even one that is stuck, when the parent of both ends and so closes this input.
// It is a process and no thread, as the right to start threads would undo the permission model.

process.stdin.on("close", () => process.kill(Number(process.argv[2]), "SIGKILL")).resume();
