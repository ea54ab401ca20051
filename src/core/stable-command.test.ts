import { expect, test } from 'vitest';
import { runtimeFolder, vanishingPlace } from './stable-command.ts';

const TEMP = { linux: '/tmp', darwin: '/private/var/folders/ab/T', win32: 'C:\\Users\\a\\AppData\\Local\\Temp' };

test.each([
  ['linux', '/tmp/.mount_SondeAb12/sonde', 'a mounted AppImage'],
  ['linux', '/snap/sonde/42/sonde', 'one revision of a snap'],
  ['linux', '/home/a/.npm/_npx/1f2e/node_modules/mcp-sonde', 'a package runner’s cache'],
  ['linux', '/opt/Sonde/sonde', undefined],
  ['linux', '/tmpfiles/sonde', undefined],
  ['linux', '/usr/lib/node_modules/mcp-sonde', undefined],
  ['darwin', '/Volumes/Sonde 1.0/Sonde.app/Contents/MacOS/Sonde', 'a mounted disk image'],
  ['darwin', '/private/var/folders/ab/T/AppTranslocation/1/d/Sonde.app', 'a quarantined copy of the app'],
  ['darwin', '/Applications/Sonde.app/Contents/MacOS/Sonde', undefined],
  ['win32', 'C:\\Users\\a\\AppData\\Local\\npm-cache\\_npx\\1f\\node_modules\\mcp-sonde', 'a package runner’s cache'],
  ['win32', 'c:\\users\\a\\appdata\\local\\temp\\2xY\\Sonde.exe', 'the temporary folder'],
  ['win32', 'D:\\Apps\\Sonde\\Sonde.exe', undefined],
] as const)('on %s, %s is in %s', (platform, path, place) => {
  expect(vanishingPlace(path, platform, TEMP[platform])).toBe(place);
});

test('the runtime is the bundle on a Mac, and the folder elsewhere', () => {
  expect(runtimeFolder('/Volumes/S/Sonde.app/Contents/MacOS/Sonde', 'darwin')).toBe('/Volumes/S/Sonde.app');
  expect(runtimeFolder('/tmp/.mount_S/sonde', 'linux')).toBe('/tmp/.mount_S');
  expect(runtimeFolder('C:\\T\\Sonde.exe', 'win32')).toBe('C:\\T');
});
