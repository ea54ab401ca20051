import type { Feature } from '#renderer/app/feature.ts';
import { followSources } from './store.ts';

export const feature: Feature = { start: followSources };
