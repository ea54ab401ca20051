import { formatBytes, formatDuration } from '#shared/format.ts';
import { messageOf } from '#shared/problem.ts';

export interface TextReply {
  status: number;
  headers: Headers;
  text: string;
}

interface TextRequest {
  headers: Record<string, string>;
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
  redirect?: RequestRedirect;
}

/** A GET that is bounded in time and size. Its errors name the cause in a few words. */
export async function fetchText(
  url: string,
  { timeoutMs, maxBytes, signal, ...init }: TextRequest,
): Promise<TextReply> {
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
  try {
    const response = await fetch(url, { ...init, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`the reply is larger than ${formatBytes(maxBytes)}`);
      chunks.push(chunk);
    }
    return {
      status: response.status,
      headers: response.headers,
      text: new TextDecoder().decode(Buffer.concat(chunks)),
    };
  } catch (error) {
    const why = timeout.aborted
      ? `no answer in ${formatDuration(timeoutMs)}`
      : messageOf((error as Error).cause ?? error);
    throw new Error(why || 'the connection failed', { cause: error });
  }
}
