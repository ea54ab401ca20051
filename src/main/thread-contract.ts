import type { Launch } from '#shared/contract/app.ts';
import type { Problem } from '#shared/problem.ts';

/** What the engine's thread needs from Electron, which only main's own thread can reach. */
export interface Host {
  /** Sends an event to the window. Engine code calls `engine.emit`. */
  emit(name: string, payloadJson: string | undefined): void;
  pickFiles(title: string): Promise<string[]>;
  pickFolder(title: string): Promise<string | undefined>;
  pickSavePath(suggestedName: string): Promise<string | undefined>;
  copy(text: string): void;
  /** Opens http(s) URLs only. */
  openExternal(url: string): Promise<void>;
  notify(title: string, body: string): void;
  /** Builds the native menu, with these files under Open Recent. */
  showRecentFiles(paths: string[]): void;
  hasKeychain(): boolean;
  encrypt(text: string): string;
  decrypt(sealed: string): string;
}

/** What main asks of the engine's thread. */
export interface EngineThread {
  /** Gives an `Answer` as JSON. */
  invoke(service: string, method: string, inputJson: string | undefined): Promise<string>;
  launch(launch: Launch): void;
  /** Has the window show a notice. */
  report(problem: Problem): void;
  shutDown(): Promise<void>;
}
