import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/servers.ts';
import { parseLaunch } from './launch-arguments.ts';
import { menuTemplate } from './menu.ts';
import { savedBounds } from './window-bounds.ts';

describe('launch arguments', () => {
  test.each([
    ['linux', '/work', ['/opt/Sonde/sonde-app', '--no-sandbox', 'a b.json'], '/work/a b.json'],
    ['linux', '/', ['/opt/Sonde/sonde-app', 'file:///work/a%20b.json'], '/work/a b.json'],
    [
      'darwin',
      '/',
      ['/Applications/Sonde.app/Contents/MacOS/Sonde', '-psn_0_42', '/Users/ann/a.json'],
      '/Users/ann/a.json',
    ],
    ['win32', 'D:\\work', ['C:\\Sonde.exe', '--updated', '..\\a.json'], 'D:\\a.json'],
    ['win32', 'D:\\work', ['C:\\Sonde.exe', '\\\\share\\team\\a.json'], '\\\\share\\team\\a.json'],
  ])('name a file on %s', (platform, cwd, argv, file) => {
    expect(parseLaunch(argv, cwd, true, platform)).toEqual({ files: [file] });
  });

  test('keep every word of a command, and skip the folder of an unpackaged app', () => {
    expect(parseLaunch(['electron', '/app', '--', 'npx', '-y', 'x', '--', ''], '/work', false, 'linux')).toEqual({
      files: [],
      command: { words: ['npx', '-y', 'x', '--', ''], cwd: '/work' },
    });
  });
});

test.each([
  ['linux', '&File'],
  ['win32', '&File'],
  ['darwin', 'Sonde'],
])('on %s, Settings and Quit stand once, under %s', (platform, label) => {
  const menus = menuTemplate(platform, [], () => undefined);
  const holding = (name) => menus.filter(({ submenu }) => submenu?.some(({ id, role }) => (id ?? role) === name));
  expect([...holding('settings'), ...holding('quit')].map((menu) => menu.label)).toEqual([label, label]);
});

const [laptop, monitor] = [
  { x: 0, y: 25, width: 1280, height: 775 },
  { x: -1920, y: 0, width: 1920, height: 1080 },
];
const onMonitor = { x: -1800, y: 50, width: 1600, height: 1000 };
const fitted = { width: 1280, height: 775, maximized: false };

test.each([
  [
    'stay on their screen',
    { version: 1, ...onMonitor, maximized: true },
    [laptop, monitor],
    { ...onMonitor, maximized: true },
  ],
  ['fit the main screen once theirs is unplugged', { version: 1, ...onMonitor }, [laptop], fitted],
  [
    'are pulled back from the edge',
    { version: 1, x: 500, y: -90, width: 1000, height: 700 },
    [laptop],
    { x: 280, y: 25, width: 1000, height: 700, maximized: false },
  ],
  ['of a newer version are not used', { version: 2, ...onMonitor }, [laptop, monitor], fitted],
  ['that are damaged are not used', { version: 1, width: 'wide' }, [laptop], fitted],
  ['that are no object are not used', null, [laptop], fitted],
])('saved bounds %s', (_, saved, screens, expected) => {
  const file = join(scratchFolder(), 'bounds.json');
  writeFileSync(file, JSON.stringify(saved));
  expect(savedBounds(file, screens)).toEqual(expected);
});
