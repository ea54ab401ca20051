import type { Feature } from '#renderer/app/feature.ts';
import { showPage } from '#renderer/app/navigation.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { followSync } from './store.ts';

const RegistryPage = lazyView(() => import('./RegistryPage.tsx'));

export const feature: Feature = {
  start: followSync,
  pages: [{ id: 'registry', title: 'Registry', order: 30, View: RegistryPage }],
  commands: () => [{ id: 'search-registry', title: 'Search the Registry', run: () => showPage('registry') }],
};
