// Sends the file as the body of an import, so that one of any size streams through.
import { call, count, element } from '../console.js';

const MOST_PROBLEMS = 10;
const form = document.getElementById('upload');
const { dump, cluster, timezone } = form.elements;
timezone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

function tell(tone, ...children) {
  document.getElementById('uploaded').replaceChildren(element('div', { className: `alert alert-${tone}` }, ...children));
}

function report(result, name) {
  const notes = [
    ...[...result.problems.slice(0, MOST_PROBLEMS), ...result.warnings.slice(0, MOST_PROBLEMS)]
      .map(({ line, message }) => (line > 0 ? `Line ${line}: ${message}` : message)),
    ...result.hints.map(({ columns, gain }) => `With ${columns}, the dump would also show ${gain}.`),
  ];
  tell(
    result.stored > 0 && result.rejected === 0 ? 'success' : 'warning',
    `Stored ${count(result.stored, 'job')}${result.rejected > 0 ? `, and left out ${count(result.rejected, 'record')}` : ''}. `,
    notes.length > 0 ? element('ul', {}, ...notes.map((note) => element('li', {}, note))) : '',
    result.stored > 0 ? element('a', { className: 'alert-link', href: form.dataset.pages + name }, 'Show the overview') : '',
  );
}

let sending = false;
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  const name = encodeURIComponent(cluster.value);
  tell('secondary', element('span', { className: 'spinner-border spinner-border-sm me-2' }), 'Sending and judging the jobs. A million take some minutes.');
  try {
    const url = `${form.dataset.api}${name}/imports?timezone=${encodeURIComponent(timezone.value.trim())}`;
    const answer = await call('POST', url, dump.files[0], { 'Content-Type': 'application/octet-stream' });
    const result = await answer.json().catch(() => ({}));
    if (answer.ok) report(result, name);
    else if (answer.status === 401) tell('danger', 'You are signed out. Load this page again, and sign in.');
    else tell('danger', result.detail ?? `The upload was refused with status ${answer.status}.`);
  } catch {
    tell('danger', 'The upload broke off. Some jobs may be stored; send the file again.');
  } finally {
    sending = false;
  }
});
