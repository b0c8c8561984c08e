// Signing in inside Discord. This file and the SDK are loaded only there.

import { DiscordSDK } from "@discord/embedded-app-sdk";

export interface Frame {
  instance: string;
  /** Asks for consent if it must. Resolves to a code for the server, or to nothing if consent is refused. */
  authorize: () => Promise<string | undefined>;
  authenticate: (token: string) => Promise<unknown>;
}

const FOCUSED = 0;
/** Discord's error when the person says no. */
const CONSENT_REFUSED = 5000;

export async function greet(client: string, tiled: (small: boolean) => void): Promise<Frame> {
  const sdk = new DiscordSDK(client, { disableConsoleLogOverride: true });
  await sdk.ready();
  // An old client does not know the event, and shows no tiles either.
  sdk
    .subscribe("ACTIVITY_LAYOUT_MODE_UPDATE", ({ layout_mode }) => tiled(layout_mode !== FOCUSED))
    .catch(() => {});
  return {
    instance: sdk.instanceId,
    authorize: () =>
      sdk.commands
        .authorize({ client_id: client, response_type: "code", prompt: "none", scope: ["identify"] })
        .then(
          ({ code }) => code,
          (error: { code?: number }) => (error.code === CONSENT_REFUSED ? undefined : Promise.reject(error)),
        ),
    authenticate: (access_token) => sdk.commands.authenticate({ access_token }),
  };
}
