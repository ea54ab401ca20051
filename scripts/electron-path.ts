import { findElectron } from './electron-runtime.ts';
import { ensureLibraries } from './system-packages.ts';

const { executable } = findElectron();
ensureLibraries(executable);
console.log(executable);
