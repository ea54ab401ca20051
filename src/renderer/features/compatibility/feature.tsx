import { lazy } from 'react';
import type { Feature } from '#renderer/app/feature.ts';

const CompatibilityTab = lazy(async () => ({ default: (await import('./CompatibilityTab.tsx')).CompatibilityTab }));

export const feature: Feature = {
  serverTabs: [{ id: 'compatibility', title: 'Compatibility', order: 55, View: CompatibilityTab }],
};
