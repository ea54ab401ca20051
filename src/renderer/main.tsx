import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { type Feature, installFeatures } from './app/feature.ts';
import { showError } from './app/toasts.ts';
import './styles.css';

// A failed action needs no handler of its own: its problem is shown from here.
window.addEventListener('unhandledrejection', (event) => showError(event.reason));

installFeatures(
  Object.values(import.meta.glob<Feature>('./features/*/feature.tsx', { eager: true, import: 'feature' })),
);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
