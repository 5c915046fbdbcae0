"use strict";
// Usage: node main.js GAME_EXTRACT.json PORT. It prints its ports, and ends with its standard input.

const fs = require("node:fs");
const { listenForRcon } = require("./rcon");
const { LOOPBACK, startServer } = require("./server");

async function main([extractPath, port]) {
  const { server, command } = await startServer(JSON.parse(fs.readFileSync(extractPath, "utf8")), Number(port));
  console.log(`\nports ${server.listeningPort} ${await listenForRcon(LOOPBACK, command)}`);
}

process.stdin.on("end", () => process.kill(process.pid, "SIGKILL")).resume();
main(process.argv.slice(2));
