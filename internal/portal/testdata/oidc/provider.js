// An OpenID Connect provider on loopback. It takes its client's redirect address, and prints its issuer.
// Its sign-in page takes any login of the form SUBJECT,EMAIL, or SUBJECT,EMAIL,unverified.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const people = new Map();

  const provider = new Provider(issuer, {
    clients: [{ client_id: "stayparity", client_secret: "test-secret", redirect_uris: [process.argv[2]] }],
    claims: { email: ["email", "email_verified"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
  });
  const protocol = provider.callback();

  server.on("request", async (request, response) => {
    const url = new URL(request.url, issuer);
    if (!url.pathname.startsWith("/interaction/")) return protocol(request, response);
    if (!url.searchParams.has("login")) return response.end("Who are you?");

    const [accountId, email, unverified] = url.searchParams.get("login").split(",");
    people.set(accountId, { email, email_verified: !unverified });

    const grant = new provider.Grant({ accountId, clientId: "stayparity" });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
  });

  console.log(`issuer ${issuer}`);
});
