"use strict";
// The process that signs in to Microsoft. It alone reads and writes the tokens, and runs no skill.

const { requirePackage } = require("./packages");
const { send, serve } = require("./serving");
const { packSession } = require("./session");

function showCode({ verification_uri: page, user_code: code }) {
  send("notice", `To sign in to Microsoft, open ${page} and enter the code ${code}.`);
}

async function signIn({ username, folder }) {
  const { Authflow, Titles } = requirePackage("prismarine-auth");
  // As minecraft-protocol does it, so that the tokens which it stored are still good.
  const how = { flow: "live", authTitle: Titles.MinecraftNintendoSwitch, deviceType: "Nintendo" };
  const flow = new Authflow(username, folder, how, showCode);
  const answer = await flow.getMinecraftJavaToken({ fetchProfile: true, fetchCertificates: true });
  if (!answer.profile?.id) throw new Error("the account has no Minecraft profile");
  return { session: packSession(answer) };
}

serve({
  signIn: (login) => signIn(login).catch((error) => ({ problem: "login", detail: error.message })),
});
