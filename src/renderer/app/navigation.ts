import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Navigation {
  page: string;
  serverId: string | null;
  serverTab: string;
}

export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ page: 'servers', serverId: null, serverTab: 'tools' }), { name: 'navigation' }),
);

export function showPage(page: string): void {
  useNavigation.setState({ page });
}

export function showServer(serverId: string, serverTab = useNavigation.getState().serverTab): void {
  useNavigation.setState({ page: 'servers', serverId, serverTab });
}
