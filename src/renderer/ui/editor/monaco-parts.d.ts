// Monaco has types for its API alone. Its other modules are only loaded, never called.
declare module 'monaco-editor/*';
