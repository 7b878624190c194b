// Runs a backtest, and shows its figures as they arrive.
import { call, count, element } from '../console.js';

const panel = document.querySelector('#backtest');
const part = (name) => panel.querySelector(`[data-part=${name}]`);
const number = (value) => (value > 0 && value < 0.05 ? '<0.1' : value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 }));
const say = (text) => { panel.querySelector('[role=status]').textContent = text; };

function link(text, cluster, rest) {
  return element('a', { href: `${panel.dataset.clusters}/${encodeURIComponent(cluster)}${rest}` }, text);
}

function standing({ outcome, conclusion }) {
  const pill = panel.querySelector(`template[data-outcome="${outcome}"]`)?.content.cloneNode(true) ?? outcome;
  return element('td', {}, pill, element('div', { className: 'small' }, conclusion ?? ''));
}

function row(change) {
  const figures = [change.jobs, change.users, change.coreHours, change.gpuHours];
  const jobs = change.samples.flatMap((job) => [link(job.id, job.cluster, `/jobs/${encodeURIComponent(job.id)}${job.submit ? `?submit=${encodeURIComponent(job.submit)}` : ''}`), ' ']);
  return element('tr', {}, standing(change.from), standing(change.to),
    ...figures.map((figure) => element('td', { className: 'num' }, number(figure))), element('td', {}, ...jobs));
}

function fill(name, items) {
  part(name).hidden = items.length === 0;
  part(name).querySelector('tbody, ul').replaceChildren(...items);
}

function summary(result, finished) {
  if (!finished) return `Judged ${number(result.jobs)} of ${count(result.total, 'job')}; so far ${number(result.changed)} would change.`;
  if (result.jobs === 0) return 'There are no stored jobs to judge in this period.';
  if (result.changed === 0) return `None of ${count(result.jobs, 'job')} would change.`;
  return `${number(result.changed)} of ${count(result.jobs, 'job')} would change, for ${count(result.users, 'user')}.`;
}

function show(result, finished) {
  Object.assign(panel.querySelector('progress'), { max: Math.max(1, result.total), value: result.jobs });
  say(summary(result, finished));
  fill('changes', result.changes.map(row));
  fill('users', result.changedUsers.map((each) => element('li', {}, link(each.user, each.cluster, `/jobs?user=${encodeURIComponent(each.user)}`), ` on ${each.cluster}: ${count(each.jobs, 'job')}`)));
  fill('warnings', result.warnings.map((each) => element('li', {}, each.message)));
  part('warnings').querySelector('summary').textContent = `${count(result.warnings.length, 'remark')} on how the rules did`;
  const { added = 0, lost = 0 } = result.suggestions ?? {};
  part('suggestions').hidden = added + lost === 0;
  part('suggestions').textContent = `Suggested incidents: ${number(added)} would be added, and ${number(lost)} lost.`;
}

/** Whether the stream reached its result. EventSource cannot POST. */
async function follow(answer) {
  const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + chunk.value).split('\n\n');
    rest = events.pop();
    for (const lines of events.map((event) => event.split('\n'))) {
      const finished = lines.includes('event:result');
      const data = lines.find((line) => line.startsWith('data:'));
      if (data) show(JSON.parse(data.slice('data:'.length)), finished);
      if (finished) return true;
    }
  }
  return false;
}

let running = null;

panel?.querySelector('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  if (running) return;
  const { start, stop } = event.target.elements;
  const bar = panel.querySelector('progress');
  const scope = new URLSearchParams([...new FormData(event.target)].filter(([, value]) => value));
  const partial = 'Any figures below are only of the jobs judged until then.';
  running = new AbortController();
  stop.onclick = () => running.abort();
  panel.querySelectorAll('[data-part]').forEach((each) => { each.hidden = true; });
  bar.removeAttribute('value');
  bar.hidden = stop.hidden = false;
  say('Starting…');
  try {
    const answer = await call('POST', `${panel.dataset.route}?${scope}`, undefined, { Accept: 'text/event-stream' }, running.signal);
    if (!answer.ok) {
      const problem = await answer.json().catch(() => ({}));
      say(`The backtest did not start: ${problem.detail ?? 'reload the page, and sign in if you are asked to.'}`);
    } else if (!await follow(answer)) {
      say(`The backtest broke off. ${partial}`);
    }
  } catch {
    say(`${running.signal.aborted ? 'Stopped.' : 'The connection was lost.'} ${partial}`);
  }
  if (document.activeElement === stop) start.focus();
  bar.hidden = stop.hidden = true;
  running = null;
});
