"use strict";
// Keeps skills from giving commands, and keeps their chat from getting the bot kicked.

// Vanilla kicks for more than 10 messages at once, or more than one a second after that.
const BURST = 5;
const INTERVAL_MS = 1500;
const BACKLOG = 20;
const PIECE = /.{1,120}/gu;
// Vanilla kicks for these too.
const ILLEGAL = /[\p{Cc}§]/gu;
const WHISPER = /^\/?tell /;

function refuse(command) {
  throw new Error(`Skills may not give chat commands: ${command}`);
}

/** A `send` that waits its turn. A backlog loses its oldest messages, which are stale by then. */
function paced(send) {
  const waiting = [];
  let allowance = BURST;
  const flush = () => {
    for (; allowance > 0 && waiting.length > 0; allowance--) send(waiting.shift());
  };
  setInterval(() => {
    allowance = Math.min(allowance + 1, BURST);
    flush();
  }, INTERVAL_MS);
  return (message) => {
    if (waiting.push(message) > BACKLOG) waiting.shift();
    flush();
  };
}

function guardClient(client) {
  const write = client.write.bind(client);
  client.write = (name, packet) => {
    if (name.startsWith("chat_command") && !WHISPER.test(packet.command)) refuse(packet.command);
    return write(name, packet);
  };
  const send = paced(client.chat.bind(client));
  client.chat = (message) => {
    if (message.startsWith("/") && !WHISPER.test(message)) refuse(message);
    send(message.replace(ILLEGAL, " "));
  };
}

function guardChat(bot) {
  guardClient(bot._client);
  const chat = bot.chat;
  bot.chat = (message) => {
    // Mineflayer has its own answer to what is not text.
    if (typeof message !== "string") return chat(message);
    const lines = message.split("\n");
    const command = lines.find((line) => line.trimStart().startsWith("/"));
    if (command) refuse(command);
    // Mineflayer would cut a long line anywhere, and send a piece that starts with / as a command.
    for (const piece of lines.flatMap((line) => line.match(PIECE) ?? [])) {
      chat(piece.startsWith("/") ? ` ${piece}` : piece);
    }
  };
}

module.exports = { guardChat };
