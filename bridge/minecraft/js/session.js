"use strict";
// What the sign-in hands to the bot: the game's own token, the profile, and the key that signs chat.

const { createPrivateKey, createPublicKey } = require("node:crypto");

function packSession({ token, profile, certificates }) {
  const keys = certificates?.profileKeys;
  return {
    token,
    profile: { id: profile.id, name: profile.name },
    keys: keys && {
      public: keys.public.export({ type: "spki", format: "pem" }),
      private: keys.private.export({ type: "pkcs8", format: "pem" }),
      signature: keys.signature.toString("base64"),
      signatureV2: keys.signatureV2.toString("base64"),
      expiresOn: keys.expiresOn.getTime(),
    },
  };
}

/** An `auth` function for minecraft-protocol. */
function joinAs({ token, profile, keys }) {
  return (client, options) => {
    client.username = profile.name;
    client.session = { selectedProfile: profile };
    client.profileKeys = keys && {
      public: createPublicKey(keys.public),
      private: createPrivateKey(keys.private),
      signature: Buffer.from(keys.signature, "base64"),
      signatureV2: Buffer.from(keys.signatureV2, "base64"),
      expiresOn: new Date(keys.expiresOn),
    };
    // The token is for the handshake alone, and is never put where a skill can read it.
    Object.assign(options, { haveCredentials: true, accessToken: token });
    client.once("login", () => delete options.accessToken);
    options.connect(client);
  };
}

module.exports = { joinAs, packSession };
