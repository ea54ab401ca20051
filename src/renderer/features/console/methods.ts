import type { ServerIdentity } from '#shared/catalog.ts';

type Era = ServerIdentity['era'];

/** What a client can send, with params to start from, and the era that has it where only one does. */
const METHODS: [method: string, params: object, era?: Era][] = [
  ['tools/list', {}],
  ['tools/call', { name: '', arguments: {} }],
  ['resources/list', {}],
  ['resources/templates/list', {}],
  ['resources/read', { uri: '' }],
  ['resources/subscribe', { uri: '' }, 'legacy'],
  ['resources/unsubscribe', { uri: '' }, 'legacy'],
  ['prompts/list', {}],
  ['prompts/get', { name: '', arguments: {} }],
  ['completion/complete', { ref: { type: 'ref/prompt', name: '' }, argument: { name: '', value: '' } }],
  ['ping', {}, 'legacy'],
  ['logging/setLevel', { level: 'debug' }, 'legacy'],
  ['server/discover', {}, 'modern'],
  ['subscriptions/listen', { notifications: { toolsListChanged: true } }, 'modern'],
  ['tasks/list', {}, 'legacy'],
  ['tasks/get', { taskId: '' }],
  ['tasks/result', { taskId: '' }, 'legacy'],
  ['tasks/update', { taskId: '', inputResponses: {} }, 'modern'],
  ['tasks/cancel', { taskId: '' }],
  ['notifications/cancelled', { requestId: 0 }],
  ['notifications/roots/list_changed', {}, 'legacy'],
];

export function methodsLike(typed: string, era: Era | undefined): string[] {
  return METHODS.filter(([method, , only]) => method.includes(typed) && (!only || !era || only === era)).map(
    ([method]) => method,
  );
}

export function startingParams(method: string): string {
  return JSON.stringify(METHODS.find(([known]) => known === method)?.[1] ?? {}, null, 2);
}
