"use strict";
// Vanilla's remote console, so that tests set a scene in the same way on both servers.

const { once } = require("node:events");
const net = require("node:net");

const LOGIN = 3;

function packet(id, type, text) {
  const body = Buffer.from(`${text}\0\0`);
  const head = Buffer.alloc(12);
  [8 + body.length, id, type].forEach((field, index) => head.writeInt32LE(field, 4 * index));
  return Buffer.concat([head, body]);
}

/** Answer each command with what `execute` gives. Resolves to the port. */
async function listenForRcon(host, execute) {
  const listener = net.createServer((socket) => {
    // Like vanilla, this expects one request at a time, in one piece.
    socket.on("data", async (request) => {
      const id = request.readInt32LE(4);
      if (request.readInt32LE(8) === LOGIN) return void socket.write(packet(id, 2, ""));
      socket.write(packet(id, 0, await execute(request.toString("utf8", 12, request.length - 2))));
    });
  });
  await once(listener.listen(0, host), "listening");
  return listener.address().port;
}

module.exports = { listenForRcon };
