import { enableCompileCache } from 'node:module';
import { workerData } from 'node:worker_threads';

// Only code that loads after this call is kept compiled between launches.
enableCompileCache(workerData as string);
await import('./thread.ts');
