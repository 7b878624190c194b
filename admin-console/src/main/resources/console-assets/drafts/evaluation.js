// Follows the judging of stored jobs until it ends.
import { call } from '../console.js';

const form = document.querySelector('#evaluation');

async function look() {
  const status = form.querySelector('[role=status]');
  const run = await call('GET', form.dataset.route).then((answer) => (answer.ok ? answer.json() : null)).catch(() => null);
  if (!run) {
    status.textContent = 'The progress could not be read. Reload the page to see it.';
    return;
  }
  const jobs = `${run.done.toLocaleString('en')} of ${run.total.toLocaleString('en')} jobs`;
  const words = { running: `Judging again: ${jobs}.`, done: `Judged again: ${jobs}.` };
  status.textContent = words[run.state] ?? `Judging again ${run.state} after ${jobs}. ${run.failure ?? ''}`;
  Object.assign(form.querySelector('progress'), { max: Math.max(1, run.total), value: run.done });
  form.querySelector('button').hidden = run.state !== 'running';
  if (run.state === 'running') setTimeout(look, 1500);
}

if (form) look();
