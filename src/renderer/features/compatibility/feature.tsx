import type { Feature } from '#renderer/app/feature.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';

const CompatibilityTab = lazyView(() => import('./CompatibilityTab.tsx'));

export const feature: Feature = {
  serverTabs: [{ id: 'compatibility', title: 'Compatibility', order: 55, View: CompatibilityTab }],
};
