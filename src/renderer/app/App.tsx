import clsx from 'clsx';
import { Radar } from 'lucide-react';
import type { ReactElement } from 'react';
import { Boundary } from './Boundary.tsx';
import { Dialogs } from './dialogs.tsx';
import { allPages } from './feature.ts';
import { showPage, useNavigation } from './navigation.ts';
import { Slot } from './Slot.tsx';

export function App(): ReactElement {
  const pages = allPages();
  const pageId = useNavigation(({ page }) => page);
  const page = pages.find(({ id }) => id === pageId) ?? pages[0];
  return (
    <>
      <header className="flex h-10 shrink-0 items-center gap-3 border-b bg-panel px-3">
        <h1 className="flex w-24 shrink-0 items-center gap-1.5 font-semibold xl:w-[228px]">
          <Radar size={16} aria-hidden className="text-accent" />
          Sonde
        </h1>
        <nav aria-label="Pages" className="mr-auto flex">
          {pages.map(({ id, title }) => (
            <button
              key={id}
              type="button"
              aria-current={id === page?.id ? 'page' : undefined}
              onClick={() => showPage(id)}
              className={clsx('h-7 rounded-md px-2.5 hover:text-ink', id === page?.id ? 'bg-raised' : 'text-muted')}
            >
              {title}
            </button>
          ))}
        </nav>
        <Slot name="topBar" />
      </header>
      <main className="flex min-h-0 flex-1 flex-col">
        <Boundary key={page?.id}>{page && <page.View />}</Boundary>
      </main>
      <footer className="flex h-6 shrink-0 items-center gap-4 border-t bg-panel px-3 text-xs text-muted">
        <Slot name="statusBar" />
      </footer>
      <Slot name="overlay" />
      <Dialogs />
    </>
  );
}
