/**
 * Running all of Monaco's script at once would stall the window. So its larger parts are loaded first, from the bottom
 * up, each in a task of its own.
 */
export async function loadMonacoEditor(): Promise<typeof import('./MonacoEditor.tsx')> {
  await import('monaco-editor/editor/common/config/editorOptions.js');
  await import('monaco-editor/editor/common/languages.js');
  await import('monaco-editor/editor/common/model/textModel.js');
  await import('monaco-editor/platform/list/browser/listService.js');
  await import('monaco-editor/editor/browser/coreCommands.js');
  await import('monaco-editor/editor/browser/widget/codeEditor/codeEditorWidget.js');
  await import('monaco-editor/editor/standalone/browser/standaloneServices.js');
  await import('monaco-editor/editor.js');
  await import('monaco-editor/editor/contrib/suggest/browser/suggestController.js');
  await (await import('./monaco.ts')).prepare();
  return import('./MonacoEditor.tsx');
}
