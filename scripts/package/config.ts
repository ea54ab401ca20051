import type { Configuration } from 'electron-builder';
import { ELECTRON_LIBRARIES } from '../system-packages.ts';

const INSTALLER = 'resources/installer';

/** With no certificate, Apple silicon still demands a signature, and an ad hoc one cannot use the hardened runtime. */
function macSigning(env: NodeJS.ProcessEnv): Configuration['mac'] {
  if (!env.CSC_LINK && !env.CSC_NAME) return { identity: '-', hardenedRuntime: false, notarize: false };
  const entitlements = `${INSTALLER}/entitlements.plist`;
  return { hardenedRuntime: true, entitlements, entitlementsInherit: entitlements, forceCodeSigning: true };
}

/** electron-builder signs and notarizes by itself when its variables are set: docs/install.md lists them. */
export function builderConfig(env: NodeJS.ProcessEnv): Configuration {
  const launcher = (name: string): Configuration['extraResources'] => [
    { from: `${INSTALLER}/bin/${name}`, to: `bin/${name}` },
  ];
  return {
    appId: 'mcp-sonde.app',
    copyright: 'The Sonde maintainers, under the MIT licence',
    artifactName: 'Sonde-${version}-${os}-${arch}.${ext}',
    directories: { output: 'release', buildResources: INSTALLER },
    // Every library is bundled into `out`.
    files: ['out', 'bin', 'resources/icons/256x256.png', 'LICENSE', '!node_modules'],
    beforeBuild: async () => false,
    extraMetadata: {
      desktopName: 'sonde-app.desktop',
      // A deb is refused with no home page, but not with an empty one.
      homepage: env.GITHUB_REPOSITORY ? `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}` : '',
    },
    electronLanguages: ['en', 'en-US'],
    publish: null,
    electronFuses: {
      // The command and the sample server run on it.
      runAsNode: true,
      // Off, it would also drop NODE_EXTRA_CA_CERTS, which Sonde and its servers need behind a company's proxy.
      enableNodeOptionsEnvironmentVariable: true,
      enableNodeCliInspectArguments: false,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
      // Sonde keeps no cookies, and encrypting them would open the keychain at every launch.
      enableCookieEncryption: false,
      // The page is loaded from the archive by a file: URL.
      grantFileProtocolExtraPrivileges: true,
    },
    linux: {
      target: ['AppImage', 'deb', 'tar.gz'],
      // `sonde` is the command's name.
      executableName: 'sonde-app',
      icon: 'resources/icons',
      category: 'Development',
      synopsis: 'The desktop inspector for MCP servers',
      maintainer: 'The Sonde maintainers',
      extraResources: launcher('sonde'),
    },
    // This runtime needs no libfuse2, which current distributions lack.
    toolsets: { appimage: '1.0.3' },
    deb: {
      packageName: 'sonde',
      packageCategory: 'devel',
      // The default list lacks libraries that Electron cannot start without. The rest are for alerts, secrets and links.
      depends: [...ELECTRON_LIBRARIES, 'libnotify4', 'libsecret-1-0', 'xdg-utils'],
      recommends: [],
      fpm: [`${INSTALLER}/deb-command=/usr/bin/sonde`],
    },
    mac: {
      target: [{ target: 'dmg', arch: ['arm64', 'x64'] }],
      icon: 'resources/icons/1024x1024.png',
      category: 'public.app-category.developer-tools',
      // The Dock takes a dropped config, but Sonde never becomes the default app for these files.
      fileAssociations: [{ ext: ['json', 'jsonc', 'jsonl', 'toml', 'yaml', 'yml'], role: 'Viewer', rank: 'Alternate' }],
      extraResources: launcher('sonde'),
      ...macSigning(env),
    },
    win: {
      target: [{ target: 'nsis', arch: ['x64', 'arm64'] }],
      icon: 'resources/icons/1024x1024.png',
      extraResources: launcher('sonde.cmd'),
      forceCodeSigning: Boolean(env.WIN_CSC_LINK),
    },
    nsis: { include: `${INSTALLER}/installer.nsh`, buildUniversalInstaller: false },
  };
}
