import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, IPC } from '#shared/contract/index.ts';

// Answers come the way that events do. One from `ipcRenderer.invoke` can overtake the events sent before it.
const waiting = new Map<number, (answerJson: string) => void>();
// From the clock, so that a late answer to the page before a reload matches nothing.
let lastId = Date.now() * 1000;

ipcRenderer.on(IPC.answer, (_event, id: number, answerJson: string) => {
  waiting.get(id)?.(answerJson);
  waiting.delete(id);
});

const bridge: Bridge = {
  invoke: (service, method, inputJson) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      ipcRenderer.send(IPC.invoke, lastId, service, method, inputJson);
    }),
  onEvent: (listener) => void ipcRenderer.on(IPC.event, (_event, name, payloadJson) => listener(name, payloadJson)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('sonde', bridge);
