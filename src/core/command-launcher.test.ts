import { expect, test } from 'vitest';
import { launcherFor } from './command-launcher.ts';

const env = { ELECTRON_RUN_AS_NODE: '1' };

test.each(['linux', 'darwin'])('on %s the launcher quotes for sh', (platform) => {
  const { file, text } = launcherFor({ command: "/Ann's $apps/Sonde", args: ['/a b.mjs'], env }, platform, '/home/ann');
  expect(file).toBe('/home/ann/.local/bin/sonde');
  expect(text).toContain(`export ELECTRON_RUN_AS_NODE=1\nexec '/Ann'\\''s $apps/Sonde' '/a b.mjs' "$@"\n`);
});

test('on Windows it is an ASCII .cmd file, whatever the name of the user', () => {
  const command = 'C:\\Users\\Zoë\\AppData\\Local\\Programs\\Sonde\\Sonde.exe';
  const { file, text } = launcherFor({ command, args: ['D:\\100% R&D\\sonde.mjs'], env }, 'win32', 'C:\\Users\\Zoë');
  expect(file).toBe('C:\\Users\\Zoë\\AppData\\Local\\Microsoft\\WindowsApps\\sonde.cmd');
  expect(text.split('\r\n').slice(1, 4)).toEqual([
    '@setlocal',
    '@set "ELECTRON_RUN_AS_NODE=1"',
    '@"%LOCALAPPDATA%\\Programs\\Sonde\\Sonde.exe" "D:\\100%% R&D\\sonde.mjs" %*',
  ]);
});
