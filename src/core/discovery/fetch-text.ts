import type { HttpClient } from '#core/wire/http/http-client.ts';
import { formatBytes, formatDuration } from '#shared/format.ts';
import { messageOf } from '#shared/problem.ts';

export interface TextReply {
  status: number;
  headers: Record<string, string>;
  text: string;
  /** Where a redirect leads. It has not been followed. */
  redirect?: URL;
}

interface TextRequest {
  client: HttpClient;
  headers: Record<string, string>;
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
}

/** A GET that is bounded in time and size. Its errors name the cause in a few words. */
export async function fetchText(
  url: string,
  { client, headers, timeoutMs, maxBytes, signal }: TextRequest,
): Promise<TextReply> {
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
  try {
    const { http, body } = await client.send({
      method: 'GET',
      url: new URL(url),
      headers: {
        ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
        'accept-encoding': 'gzip',
      },
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`the reply is larger than ${formatBytes(maxBytes)}`);
      chunks.push(chunk);
    }
    const { status, responseHeaders } = http;
    const redirect =
      status >= 300 && status < 400 && responseHeaders.location ? new URL(responseHeaders.location, url) : undefined;
    return { status, headers: responseHeaders, redirect, text: new TextDecoder().decode(Buffer.concat(chunks)) };
  } catch (cause) {
    throw new Error(
      timeout.aborted ? `no answer in ${formatDuration(timeoutMs)}` : messageOf(cause).replace(/\.$/, ''),
      { cause },
    );
  }
}
