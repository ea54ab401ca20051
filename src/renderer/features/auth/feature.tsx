import type { Feature, ServerProps } from '#renderer/app/feature.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { SignInNotice } from './SignInNotice.tsx';
import { followSignIns, SIGN_IN_TAB, signOut } from './store.ts';

const isRemote = ({ server }: ServerProps): boolean => server.spec.transport !== 'stdio';

export const feature: Feature = {
  start: followSignIns,
  serverTabs: [
    { id: SIGN_IN_TAB, title: 'Sign-in', order: 85, when: isRemote, View: lazyView(() => import('./SignInView.tsx')) },
  ],
  serverCommands: (props) =>
    isRemote(props) ? [{ id: 'sign-out', title: 'Sign out', run: () => signOut(props.server.id) }] : [],
  slots: { serverNotice: SignInNotice },
};
