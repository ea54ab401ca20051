// A server on SDK 1.x with a tool that may run as a task, in the design of 2025-11-25. `harbour.mjs --survey` serves it.
import { InMemoryTaskStore } from '@modelcontextprotocol/sdk/experimental/tasks';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

export function buildSurvey() {
  const capabilities = { tasks: { list: {}, cancel: {}, requests: { tools: { call: {} } } } };
  const server = new McpServer(
    { name: 'survey', version: '1.0.0' },
    { capabilities, taskStore: new InMemoryTaskStore() },
  );
  server.experimental.tasks.registerToolTask(
    'survey',
    { inputSchema: { end: z.string() }, execution: { taskSupport: 'optional' } },
    {
      async createTask({ end }, { taskStore }) {
        const task = await taskStore.createTask({ pollInterval: 50 });
        const result = { content: [{ type: 'text', text: `SURVEY:${end}` }], isError: end === 'failed' };
        if (end === 'never') await taskStore.updateTaskStatus(task.taskId, 'working', 'Sounding the bar');
        else setTimeout(() => taskStore.storeTaskResult(task.taskId, end, result), 60);
        return { task };
      },
      getTask: (_args, { taskId, taskStore }) => taskStore.getTask(taskId),
      getTaskResult: (_args, { taskId, taskStore }) => taskStore.getTaskResult(taskId),
    },
  );
  return server;
}
