import { setTimeout as delay } from 'node:timers/promises';
import { type CallToolResult, completable, McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { type Book, books, coverOf } from './books.ts';

const bookId = z.int().min(1).describe("The book's id, from find_books");
const binding = z.enum(['paperback', 'hardback']);
const bookSchema = z.object({
  id: z.int(),
  title: z.string(),
  subject: z.string(),
  binding,
  year: z.int(),
  onLoanTo: z.string().nullable(),
});
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

const say = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

function withBook(id: number, work: (book: Book) => CallToolResult): CallToolResult {
  const book = books.find((candidate) => candidate.id === id);
  if (book) return work(book);
  console.error(`no book has the id ${id}`);
  return { ...say(`There is no book ${id}. Use find_books to see the ids.`), isError: true };
}

function addTools(server: McpServer): void {
  server.registerTool(
    'find_books',
    {
      description:
        'Search the catalogue by **title** or **subject**. Try `maps`, or leave the query blank for every book.',
      inputSchema: z.object({
        query: z.string().describe('Words from the title or the subject'),
        binding: binding.optional().describe('Only books bound this way'),
        limit: z.int().min(1).max(100).default(20).describe('The most books to return'),
        published: z
          .object({ from: z.int().optional(), to: z.int().optional() })
          .optional()
          .describe('A range of years'),
      }),
      outputSchema: z.object({ total: z.int(), books: z.array(bookSchema) }),
      annotations: READ_ONLY,
    },
    (wanted) => {
      const { from = 0, to = Infinity } = wanted.published ?? {};
      const found = books
        .filter(({ title, subject }) => `${title} ${subject}`.toLowerCase().includes(wanted.query.toLowerCase()))
        .filter((book) => book.binding === (wanted.binding ?? book.binding) && book.year >= from && book.year <= to);
      const structuredContent = { total: found.length, books: found.slice(0, wanted.limit) };
      return { ...say(JSON.stringify(structuredContent)), structuredContent };
    },
  );
  server.registerTool(
    'get_book',
    {
      description: 'One book, with its cover and a link to its record.',
      inputSchema: z.object({ id: bookId }),
      annotations: READ_ONLY,
    },
    ({ id }) =>
      withBook(id, (book) => ({
        content: [
          { type: 'text', text: `## ${book.title}\n\nA ${book.binding} on *${book.subject}*, from ${book.year}.` },
          { type: 'image', mimeType: 'image/svg+xml', data: btoa(coverOf(book)) },
          { type: 'resource_link', uri: `library://books/${id}`, name: book.title, mimeType: 'application/json' },
        ],
      })),
  );
  server.registerTool(
    'lend_book',
    {
      description: 'Lend a book to a member, or take it back.',
      inputSchema: z.object({
        id: bookId,
        member: z.string().nullable().describe("The member's card number, or null to return the book"),
      }),
      annotations: { destructiveHint: false, idempotentHint: true },
    },
    ({ id, member }) =>
      withBook(id, (book) => {
        book.onLoanTo = member;
        return say(member === null ? `${book.title} is back on its shelf.` : `${book.title} is lent to ${member}.`);
      }),
  );
  server.registerTool(
    'remove_book',
    {
      description: 'Delete a book until the server restarts.',
      inputSchema: z.object({ id: bookId }),
      annotations: { destructiveHint: true },
    },
    ({ id }) => withBook(id, (book) => say(`Removed ${books.splice(books.indexOf(book), 1)[0]?.title}.`)),
  );
  server.registerTool(
    'take_stock',
    {
      description: 'Count the books slowly, to show progress and Cancel.',
      inputSchema: z.object({}),
      annotations: READ_ONLY,
    },
    async (_, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      for (const [index, { title }] of books.entries()) {
        if (progressToken === undefined) break;
        await delay(600, undefined, { signal: mcpReq.signal });
        await mcpReq.notify({
          method: 'notifications/progress',
          params: { progressToken, progress: index + 1, total: books.length, message: title },
        });
      }
      return say(`All ${books.length} books are there.`);
    },
  );
}

function addResourcesAndPrompts(server: McpServer): void {
  const hours = '# Opening hours\n\n| Day | Open |\n| --- | --- |\n| Weekdays | 9 to 18 |\n| Saturday | 10 to 14 |\n';
  server.registerResource(
    'hours',
    'library://hours',
    { description: 'When the library is open', mimeType: 'text/markdown' },
    (uri) => ({
      contents: [{ uri: uri.href, mimeType: 'text/markdown', text: hours }],
    }),
  );
  const ids = (typed: string): string[] => books.map(({ id }) => String(id)).filter((id) => id.startsWith(typed));
  server.registerResource(
    'book',
    new ResourceTemplate('library://books/{id}', { list: undefined, complete: { id: ids } }),
    { description: "A book's record", mimeType: 'application/json' },
    (uri, { id }) => ({
      contents: books
        .filter((book) => String(book.id) === id)
        .map((book) => ({ uri: uri.href, mimeType: 'application/json', text: JSON.stringify(book) })),
    }),
  );
  const subjects = (typed: string): string[] =>
    [...new Set(books.map(({ subject }) => subject))].filter((subject) => subject.startsWith(typed));
  server.registerPrompt(
    'recommend',
    {
      description: 'Ask for a book on a subject',
      argsSchema: z.object({ subject: completable(z.string().describe('What to read about'), subjects) }),
    },
    ({ subject }) => ({
      messages: [
        { role: 'user', content: { type: 'text', text: `Find me a book about ${subject}, and say why it fits.` } },
      ],
    }),
  );
}

serveStdio(() => {
  const instructions =
    'A made-up lending library. Start with `find_books`, then pass an id to `get_book` or `lend_book`.';
  const server = new McpServer({ name: 'sample-library', title: 'Sample library', version: '1.0.0' }, { instructions });
  addTools(server);
  addResourcesAndPrompts(server);
  return server;
});
