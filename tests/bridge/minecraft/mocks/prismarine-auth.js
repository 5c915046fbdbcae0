"use strict";
// Stands in for the package of this name, and talks to nobody. It leaves a token where the real one would.

const { generateKeyPairSync } = require("node:crypto");
const { writeFileSync } = require("node:fs");
const path = require("node:path");

class Authflow {
  constructor(username, folder, options, showCode) {
    Object.assign(this, { username, folder, showCode });
  }

  async getMinecraftJavaToken() {
    if (this.username === "stranger") return { token: "made-up-token" };
    this.showCode({ verification_uri: "the page", user_code: "ABCD" });
    writeFileSync(path.join(this.folder, "cache.json"), JSON.stringify({ pid: process.pid }));
    const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
    const signatures = { signature: Buffer.from("one"), signatureV2: Buffer.from("two") };
    const profileKeys = { public: publicKey, private: privateKey, ...signatures, expiresOn: new Date(5) };
    const profile = { id: "0".repeat(32), name: "signed_in" };
    return { token: "made-up-token", profile, certificates: { profileKeys } };
  }
}

module.exports = { Authflow, Titles: {} };
