// Only the parts of Monaco that are used. Its JSON service is left out: it would run a server's patterns.
import { editor, KeyCode, KeyMod, languages, MarkerSeverity, Range } from 'monaco-editor/editor.js';
import 'monaco-editor/editor/browser/coreCommands.js';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js';
import 'monaco-editor/features/bracketMatching/register.js';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/features/folding/register.js';
import 'monaco-editor/features/wordOperations/register.js';
import { completionsAt } from '#shared/form/completion.ts';
import { jsonSyntaxError } from '#shared/form/json-syntax.ts';

const darkScheme = matchMedia('(prefers-color-scheme: dark)');

function applyTheme(): void {
  const style = getComputedStyle(document.documentElement);
  // Monaco takes no three-digit colours.
  const colour = (name: string): string =>
    style.getPropertyValue(`--color-${name}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const tokens = { '': 'ink', name: 'accent', text: 'ok', literal: 'warn' };
  editor.defineTheme('sonde', {
    base: darkScheme.matches ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(tokens).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: {
      'editor.background': colour('field'),
      'editorLineNumber.foreground': colour('muted'),
      'editorIndentGuide.background1': colour('line'),
      'editorIndentGuide.activeBackground1': colour('edge'),
      'scrollbarSlider.background': colour('edge'),
      focusBorder: colour('accent'),
    },
  });
  editor.setTheme('sonde');
}

/** The schema that completes each open text. */
export const schemas = new WeakMap<editor.ITextModel, string>();

function registerJson(): void {
  languages.register({ id: 'json' });
  languages.setMonarchTokensProvider('json', {
    tokenizer: {
      root: [
        [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'name'],
        [/"(?:[^"\\]|\\.)*"?/, 'text'],
        [/-?\d[\d.eE+-]*|true|false|null/, 'literal'],
      ],
    },
  });
  languages.setLanguageConfiguration('json', {
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: ['{}', '[]', '""'].map(([open = '', close = '']) => ({ open, close })),
  });
  languages.registerCompletionItemProvider('json', {
    triggerCharacters: ['"'],
    provideCompletionItems(model, position) {
      const schemaText = schemas.get(model);
      if (schemaText === undefined) return undefined;
      const { start, end, items } = completionsAt(schemaText, model.getValue(), model.getOffsetAt(position));
      const range = Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
      const kinds = { property: languages.CompletionItemKind.Property, value: languages.CompletionItemKind.Value };
      return {
        suggestions: items.map((item) => ({ ...item, kind: kinds[item.kind], insertText: item.insert, range })),
      };
    },
  });
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  // A plain text area, which assistive tools and test drivers know.
  editContext: false,
  fixedOverflowWidgets: true,
  fontFamily: "'JetBrains Mono', ui-monospace, monospace",
  fontSize: 12,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  overviewRulerLanes: 0,
  padding: { top: 6 },
  renderLineHighlight: 'none',
  scrollbar: { verticalScrollbarSize: 6, useShadows: false },
  scrollBeyondLastLine: false,
  stopRenderingLineAfter: -1,
  // Tab moves on, so the keyboard is never trapped.
  tabFocusMode: true,
  unusualLineTerminators: 'off',
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
};

const idle: editor.IStandaloneCodeEditor[] = [];

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Starts Monaco's services, makes the first editor, and gives it a first text. Each is slow enough for a task of its own. */
export async function prepare(): Promise<void> {
  await nextTask();
  registerJson();
  // These belong to the window: Run, and the palette.
  editor.addKeybindingRules(
    [KeyCode.Enter, KeyCode.KeyK].map((key) => ({ keybinding: KeyMod.CtrlCmd | key, command: null })),
  );
  darkScheme.addEventListener('change', applyTheme);
  applyTheme();
  await nextTask();
  idle.push(editor.create(document.createElement('div'), OPTIONS));
  await nextTask();
  returnEditor(borrowEditor(document.createElement('div'), 'json'));
}

/** Editors are slow to make, so a few long-lived ones move between views. */
export function borrowEditor(host: HTMLElement, language: string): editor.IStandaloneCodeEditor {
  const reused = idle.pop();
  const container = reused?.getContainerDomNode() ?? document.createElement('div');
  container.className = 'absolute inset-0';
  host.append(container);
  const borrowed = reused ?? editor.create(container, OPTIONS);
  const model = editor.createModel('', language);
  model.updateOptions({
    tabSize: 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  borrowed.setModel(model);
  borrowed.layout();
  return borrowed;
}

export function returnEditor(borrowed: editor.IStandaloneCodeEditor): void {
  borrowed.getModel()?.dispose();
  borrowed.getContainerDomNode().remove();
  idle.push(borrowed);
}

export function markSyntaxError(model: editor.ITextModel): void {
  const fault = model.getValue().trim() === '' ? undefined : jsonSyntaxError(model.getValue());
  const marker = fault && {
    ...new Range(fault.line, fault.column, fault.line, fault.column + fault.length),
    message: fault.message,
    severity: MarkerSeverity.Error,
  };
  editor.setModelMarkers(model, 'syntax', marker ? [marker] : []);
}
