import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { EnvironmentList } from '#shared/collections/environment.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Command, Feature } from '#renderer/app/feature.ts';
import { loadCollections, useCollections } from '#renderer/features/collections/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Menu, type MenuItem } from '#renderer/ui/Menu.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';

const EnvironmentsDialog = lazyView(() => import('./EnvironmentsDialog.tsx'));

const useEnvironments = create<EnvironmentList>(() => ({ active: null, environments: [] }));

const choose = async (name: string | null): Promise<void> =>
  useEnvironments.setState(await api.environments.choose(name));

async function edit(): Promise<void> {
  const list = await api.environments.list();
  const save = async (changed: EnvironmentList): Promise<void> =>
    useEnvironments.setState(await api.environments.save(changed));
  openDialog((close) => <EnvironmentsDialog list={list} onSave={save} onClose={close} />);
}

/** The user's own environments, and those that the open collections define. */
function commands(
  { active, environments } = useEnvironments.getState(),
  { list = [] } = useCollections.getState(),
): (Command & MenuItem)[] {
  const names = new Set([
    ...environments.map(({ name }) => name),
    ...list.flatMap((collection) => collection.environments),
  ]);
  return [
    ...[...names].map((name) => ({
      id: `environment-${name}`,
      title: `Use ${name}`,
      detail: 'environment',
      checked: name === active,
      run: () => choose(name),
    })),
    { id: 'no-environment', title: 'Use no environment', checked: active === null, run: () => choose(null) },
    { id: 'edit-environments', title: 'Edit environments…', startsGroup: true, run: edit },
  ];
}

function Switcher(): ReactElement {
  const list = useEnvironments();
  return (
    <div className="order-2 shrink-0" onPointerEnter={loadCollections} onFocus={loadCollections}>
      <Menu items={commands(list, useCollections())}>
        <Button>
          <span className="max-w-44 truncate">
            {list.active === null ? 'No environment' : `Environment: ${list.active}`}
          </span>
          <ChevronDown size={13} aria-hidden />
        </Button>
      </Menu>
    </div>
  );
}

export const feature: Feature = {
  start: async () => useEnvironments.setState(await api.environments.list()),
  commands: () => commands(),
  slots: { topBar: Switcher },
};
