import type { ComponentType } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import type { ServerState } from '#shared/contract/servers.ts';
import type { StoredFrame } from '#shared/contract/traffic.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';

export interface ServerProps {
  server: WorkspaceServer;
  state: ServerState;
}

/** A request as it stands in an editor. `params` gives its JSON text, or throws while it cannot be sent. */
export interface RequestProps {
  server: WorkspaceServer;
  method: string;
  subject: string;
  params: () => string;
}

/** The places where features add to the window, and what each place hands them. */
export interface SlotProps {
  topBar: object;
  statusBar: object;
  /** Always mounted: for dialogs that the engine opens. */
  overlay: object;
  sidebarActions: object;
  sidebarSection: object;
  /** Buttons on the first-run page. */
  welcome: object;
  /** Sections of the app's settings. */
  settings: object;
  /** At the end of a server's row in the sidebar. */
  serverBadge: ServerProps;
  /** Buttons beside Connect. */
  serverActions: ServerProps;
  /** Chips at the end of the server's row of tabs, for what stays switched on. */
  serverSwitches: ServerProps;
  /** Banners under the server's header. */
  serverNotice: ServerProps;
  overview: ServerProps;
  /** Sections of the Settings tab, which edit the unsaved spec. */
  serverSettings: { server: WorkspaceServer; spec: ServerSpec; onChange: (spec: ServerSpec) => void };
  toolBadge: { serverId: string; tool: string };
  /** Buttons beside Run. */
  requestActions: RequestProps;
  /** Buttons in the Response header. */
  responseActions: { call: CallRecord };
  frameActions: { frame: StoredFrame };
  /** Above a frame's body. */
  frameDetail: { frame: StoredFrame };
}

export interface Command {
  id: string;
  title: string;
  /** Shown after the title in the palette. */
  detail?: string;
  /** A `KeyboardEvent.key`, pressed with Ctrl or Cmd. */
  key?: string;
  run: () => unknown;
}

export interface Page {
  id: string;
  title: string;
  order: number;
  View: ComponentType;
}

export interface ServerTab {
  id: string;
  title: string;
  /** Tools is 10, Overview 80 and Settings 90. */
  order: number;
  /** Follows the title: a count or a score. */
  Badge?: ComponentType<ServerProps>;
  when?: (props: ServerProps) => boolean;
  View: ComponentType<ServerProps>;
}

/** All that a feature adds to the window. Each `features/NAME/feature.tsx` exports one as `feature`. */
export interface Feature {
  /** Runs once at launch: the place to listen for events. */
  start?: () => unknown;
  pages?: Page[];
  serverTabs?: ServerTab[];
  /** The commands that apply right now, for the palette, the menu and the keyboard. */
  commands?: () => Command[];
  /** The palette's results for a query, best first. */
  search?: (query: string) => Promise<Command[]>;
  /** Items for a server's menu, which the palette offers too. */
  serverCommands?: (props: ServerProps) => Command[];
  /** Opens a dropped or chosen file, and says whether it was this feature's kind. What none takes is a config. */
  openFile?: (path: string) => Promise<boolean>;
  /** Shows a past call of this method, from Recent calls or History. */
  openCall?: Record<string, (call: CallRecord, params: string) => unknown>;
  slots?: { [Name in keyof SlotProps]?: ComponentType<SlotProps[Name]> };
}

export const features: Feature[] = [];

export function installFeatures(found: Feature[]): void {
  features.push(...found);
  for (const feature of found) void feature.start?.();
}

const byOrder = (a: { order: number }, b: { order: number }): number => a.order - b.order;

export const allPages = (): Page[] => features.flatMap((feature) => feature.pages ?? []).toSorted(byOrder);

export const serverTabsFor = (props: ServerProps): ServerTab[] =>
  features
    .flatMap((feature) => feature.serverTabs ?? [])
    .filter((tab) => tab.when?.(props) ?? true)
    .toSorted(byOrder);

export const serverCommandsFor = (props: ServerProps): Command[] =>
  features.flatMap((feature) => feature.serverCommands?.(props) ?? []);

/** Those of `useCommand`. */
export const mountedCommands = new Set<Command>();

export const allCommands = (): Command[] => [
  ...mountedCommands,
  ...features.flatMap((feature) => feature.commands?.() ?? []),
];

/** Those whose title holds every word of the query. */
export function commandsMatching(commands: Command[], query: string): Command[] {
  const words = query.toLowerCase().split(/\s+/);
  return commands.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
}
