// An indicator's bounds, drawn over the figures of the site's own jobs.
import { draw } from '../charts.js';

const BINS = 20;
const BYTES = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

const form = document.getElementById('rule');
const fields = form.elements;
const figure = document.getElementById('distribution');
const share = document.getElementById('share');
let sample;
let address;
let timer;

const unit = () => [...document.getElementById('metrics').options].find((each) => each.value === fields.metric?.value)?.dataset.unit ?? '';
const number = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 4, notation: Math.abs(value) >= 1e6 ? 'compact' : 'standard' });
const bounds = () => ({ lower: fields.bound.value === 'lower', low: fields.low.valueAsNumber || 0, high: fields.high.valueAsNumber });

function amount(value) {
  if (unit() !== 'bytes') return `${number(value)} ${unit()}`.trim();
  const power = Math.min(BYTES.length - 1, Math.floor(Math.log2(Math.max(1, Math.abs(value))) / 10));
  return `${number(value / 1024 ** power)} ${BYTES[power]}`;
}

function explain() {
  const { lower, low, high } = bounds();
  const open = Number.isNaN(high);
  document.getElementById('low-hint').textContent = lower ? `Level 1 at ${amount(low)} or less.` : `Raised over ${amount(low)}.`;
  document.getElementById('high-hint').textContent = lower
    ? (open ? 'Raised under this value.' : `Raised under ${amount(high)}.`)
    : (open ? 'Without one, the level is always 1.' : `Level 1 at ${amount(high)} or more.`);
}

/** Round bins that hold the bounds and the bulk of the jobs. The last takes all beyond it. */
function scale(sorted, marks) {
  const least = Math.min(0, sorted[0], ...marks);
  const bulk = sorted[Math.floor(0.98 * (sorted.length - 1))];
  const reach = Math.max(...marks);
  const most = unit() === '%' ? Math.max(100, reach) : Math.max(1.25 * reach, reach > 0 ? Math.min(bulk, 8 * reach) : bulk);
  const rough = (most - least || 1) / BINS;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = unit() === 'bytes' ? 2 ** Math.ceil(Math.log2(rough)) : decade * [1, 2, 2.5, 5, 10].find((each) => each * decade >= rough * 0.999);
  const start = Math.floor(least / step) * step;
  return { start, step, count: Math.max(1, Math.ceil((most - start) / step)) };
}

function plot() {
  const all = [...sample.values, ...sample.upperBounds].sort((a, b) => a - b);
  figure.querySelector('.chart-area').hidden = all.length === 0;
  if (all.length === 0) {
    share.textContent = 'No recent job has this figure.';
    return;
  }
  const { lower, low, high } = bounds();
  const { start, step, count } = scale(all, [low, high].filter(Number.isFinite));
  const histogram = (values) => {
    const bins = Array(count).fill(0);
    values.forEach((value) => bins[Math.min(count - 1, Math.floor((value - start) / step))]++);
    return bins;
  };
  // The chart counts from the middle of the first bar.
  const at = (value) => (value - start) / step - 0.5;
  const threshold = lower ? high : low;
  const worst = lower ? low : high;
  const stretch = (value, colour) => ({ name: '', colour, from: lower ? -0.5 : at(value), to: lower ? at(value) : count - 0.5 });
  const mark = (value, name) => ({ name: `${name} ${amount(value)}`, colour: 'bad', from: at(value), to: at(value) });
  const bands = [];
  if (Number.isFinite(threshold)) bands.push(mark(threshold, lower ? 'raised under' : 'raised over'));
  if (Number.isFinite(worst)) bands.push(mark(worst, 'level 1 at'));
  bands.push(...[threshold, worst].filter(Number.isFinite).map((value) => stretch(value, 'warn')));
  const lines = [{ name: 'Measured', colour: 'main', y: histogram(sample.values) }];
  if (sample.upperBounds.length > 0) lines.push({ name: 'Known only as an upper bound', colour: 'muted', y: histogram(sample.upperBounds) });
  const labels = Array.from({ length: count }, (_, i) => `${amount(start + i * step)}${i === count - 1 && all.at(-1) > start + count * step ? ' +' : ''}`);
  const chart = draw(figure.querySelector('canvas'), { unit: 'jobs', style: 'BARS', zone: 'UTC', labels, lines, bands });
  chart.options.scales.y.ticks.precision = 0;
  chart.options.scales.x.ticks.labelOffset = -chart.scales.x.width / count / 2;
  chart.options.plugins.tooltip.callbacks.title = ([bar]) => `From ${bar.label}`;
  chart.update();

  const raised = lower ? all.filter((value) => value < high).length : sample.values.filter((value) => value > low).length;
  const among = `${all.length.toLocaleString('en-US')} sampled recent job${all.length === 1 ? '' : 's'}`;
  const median = `The median is ${amount(all[Math.floor(all.length / 2)])}.`;
  share.textContent = Number.isFinite(threshold)
    ? `${lower ? 'Under' : 'Over'} ${amount(threshold)}: ${raised.toLocaleString('en-US')} of ${among} (${Math.round((100 * raised) / all.length)} %). ${median}`
    : `${among}. ${median}`;
}

async function refresh() {
  const query = new URLSearchParams({ metric: fields.metric.value.trim(), reduction: fields.reduction.value });
  for (const name of ['cluster', 'partition']) {
    fields[`${name}s`]?.value.split(',').forEach((each) => query.append(name, each.trim()));
  }
  const wanted = `${figure.dataset.sample}?${query}`;
  if (wanted !== address) {
    address = wanted;
    sample = undefined;
    const answer = await fetch(wanted).then((response) => response.json()).catch(() => ({}));
    if (wanted !== address) return;
    if (answer.values) {
      sample = answer;
    } else {
      address = undefined;
      figure.querySelector('.chart-area').hidden = true;
      share.textContent = `The jobs could not be loaded. ${answer.detail ?? ''}`;
    }
  }
  if (sample) plot();
}

form.addEventListener('input', () => {
  explain();
  clearTimeout(timer);
  if (figure) timer = setTimeout(refresh, 250);
});
explain();
if (figure) refresh();
