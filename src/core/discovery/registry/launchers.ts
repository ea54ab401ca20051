import type { Package } from './record.ts';

/** How the packages of one registry are started. */
export interface Launcher {
  command: string;
  /** Always first. A record that repeats them does not get them twice. */
  lead: string[];
  /** The package at exactly one version, or undefined where the record does not name one. */
  pin: (identifier: string, version: string) => string | undefined;
  /** The option that names another registry, and the hosts that need none. */
  mirror?: { option: string; usual: RegExp };
  /** Options of the launcher that leave the pinned package the only code that it fetches: without a value, and with one. */
  switches: RegExp;
  valued?: RegExp;
  /** What the launcher needs in order to hand a variable on. */
  passVariable?: (name: string) => string[];
  beforeArguments?: string[];
}

const SEMVER = /^\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?$/;
const RELEASE = /^\d[\w.!+-]*$/;
const PLAIN_NAME = /^[a-z\d][\w.-]*$/i;

function pinImage(identifier: string, version: string): string | undefined {
  const image = /[:@][^/]+$/.test(identifier) ? identifier : `${identifier}:${version}`;
  return /^[a-z\d][\w.:/-]*(?::(?!latest$)\w[\w.-]*|@sha256:[a-f\d]{64})$/i.test(image) ? image : undefined;
}

const LAUNCHERS: Record<string, Launcher> = {
  npm: {
    command: 'npx',
    lead: ['-y'],
    pin: (name, version) =>
      /^(?:@[\w.-]+\/)?[a-z\d][\w.-]*$/i.test(name) && SEMVER.test(version) ? `${name}@${version}` : undefined,
    mirror: { option: '--registry', usual: /(?:^|\.)npmjs\.(?:org|com)$/ },
    switches: /^(?:-y|--yes|-q|--quiet|--silent)$/,
  },
  pypi: {
    command: 'uvx',
    lead: [],
    pin: (name, version) => (PLAIN_NAME.test(name) && RELEASE.test(version) ? `${name}@${version}` : undefined),
    mirror: { option: '--index', usual: /^pypi\.org$/ },
    switches: /^(?:-q|--quiet)$/,
    valued: /^--python$/,
  },
  oci: {
    command: 'docker',
    lead: ['run', '-i', '--rm'],
    pin: pinImage,
    switches: /^(?:--init|--read-only|--interactive)$/,
    valued: /^(?:--platform|-v|--volume|--mount)$/,
    passVariable: (name) => ['-e', name],
  },
  nuget: {
    command: 'dnx',
    lead: ['--yes'],
    pin: (name, version) => (PLAIN_NAME.test(name) && RELEASE.test(version) ? `${name}@${version}` : undefined),
    mirror: { option: '--source', usual: /(?:^|\.)nuget\.org$/ },
    switches: /^--yes$/,
    beforeArguments: ['--'],
  },
};

export function launcherOf({ registryType }: Package): Launcher | undefined {
  return Object.hasOwn(LAUNCHERS, registryType) ? LAUNCHERS[registryType] : undefined;
}
