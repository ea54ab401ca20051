import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, IPC } from '#shared/contract/index.ts';

const bridge: Bridge = {
  invoke: (service, method, inputJson) => ipcRenderer.invoke(IPC.invoke, service, method, inputJson),
  onEvent: (listener) => void ipcRenderer.on(IPC.event, (_event, name, payloadJson) => listener(name, payloadJson)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('sonde', bridge);
