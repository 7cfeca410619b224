import './app/no-eval.ts';
import './design/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { connect } from './app/connect.ts';
import { followHistory } from './app/history.ts';
import { keepFocus } from './app/keep-focus.ts';

followHistory();
keepFocus();
connect();
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
