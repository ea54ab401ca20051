import type { Feature } from '#renderer/app/feature.ts';
import { FrameHttp } from './FrameHttp.tsx';
import { RemoteSettings } from './RemoteSettings.tsx';

export const feature: Feature = {
  slots: { frameDetail: FrameHttp, serverSettings: RemoteSettings },
};
