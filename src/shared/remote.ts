export interface RemoteSetting {
  /** The command's flag, whose name in camel case is the setting's key. */
  flag: string;
  label: string;
  help: string;
  kind?: 'file' | 'secret';
  choices?: readonly string[];
}

export const DEFAULT_REDIRECT_URI = 'http://127.0.0.1:6637/callback';

export const NETWORK_SETTINGS = {
  proxy: {
    flag: '--proxy <url>',
    label: 'Proxy',
    help: 'an HTTP proxy, or "none"; by default HTTPS_PROXY, HTTP_PROXY and NO_PROXY decide',
  },
  caFile: {
    flag: '--ca-file <file>',
    label: 'CA file',
    help: "certificates to trust besides the system's",
    kind: 'file',
  },
  certFile: {
    flag: '--cert-file <file>',
    label: 'Client certificate',
    help: 'a client certificate, as PEM, .p12 or .pfx',
    kind: 'file',
  },
  keyFile: {
    flag: '--key-file <file>',
    label: 'Client key',
    help: "the certificate's private key, if it is in a file of its own",
    kind: 'file',
  },
  passphrase: {
    flag: '--passphrase <text>',
    label: 'Passphrase',
    help: 'for an encrypted key or .p12 file',
    kind: 'secret',
  },
} as const satisfies Record<string, RemoteSetting>;

export const OAUTH_SETTINGS = {
  grant: {
    flag: '--grant <type>',
    label: 'Grant',
    help: 'client_credentials signs in with no browser',
    choices: ['authorization_code', 'client_credentials'],
  },
  clientId: {
    flag: '--client-id <id>',
    label: 'Client id',
    help: 'a client that you registered; without one, Sonde registers itself',
  },
  clientSecret: {
    flag: '--client-secret <secret>',
    label: 'Client secret',
    help: "that client's secret, if it has one",
    kind: 'secret',
  },
  signingKeyFile: {
    flag: '--signing-key-file <file>',
    label: 'Signing key',
    help: 'a PEM key that proves the client with a signed JWT, in place of a secret',
    kind: 'file',
  },
  clientMetadataUrl: {
    flag: '--client-metadata-url <url>',
    label: 'Client metadata URL',
    help: 'a client ID metadata document that you host',
  },
  oauthScope: {
    flag: '--oauth-scope <scopes>',
    label: 'Scopes',
    help: 'separated by spaces; by default, those that the server asks for',
  },
  redirectUri: {
    flag: '--redirect-uri <url>',
    label: 'Redirect URI',
    help: `on this machine; ${DEFAULT_REDIRECT_URI} by default`,
  },
} as const satisfies Record<string, RemoteSetting>;

export type RemoteKey = keyof typeof NETWORK_SETTINGS | keyof typeof OAUTH_SETTINGS;

/** How Sonde reaches a URL and signs in there. All are text, so that each can hold a variable or a secret's reference. */
export type RemoteSettings = Partial<Record<RemoteKey, string>>;

export function settingEntries(table: Partial<Record<RemoteKey, RemoteSetting>>): [RemoteKey, RemoteSetting][] {
  return Object.entries(table) as [RemoteKey, RemoteSetting][];
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}
