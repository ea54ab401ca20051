import type { Feature } from '#renderer/app/feature.ts';
import { lazyView } from '#renderer/app/lazy-view.tsx';

const CompatibilityTab = lazyView(async () => ({ default: (await import('./CompatibilityTab.tsx')).CompatibilityTab }));

export const feature: Feature = {
  serverTabs: [{ id: 'compatibility', title: 'Compatibility', order: 55, View: CompatibilityTab }],
};
