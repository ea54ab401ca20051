import { allCommands } from '#renderer/app/feature.ts';

const IS_MAC = navigator.userAgent.includes('Macintosh');

export function shortcutLabel(key: string): string {
  return `${IS_MAC ? '⌘' : 'Ctrl'} ${key === 'Enter' ? '↵' : key.toUpperCase()}`;
}

export function handleShortcut(event: KeyboardEvent): void {
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return;
  // A dialog has the keyboard to itself.
  if (document.querySelector('[role=dialog]')) return;
  const command = allCommands().find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  void command.run();
}
