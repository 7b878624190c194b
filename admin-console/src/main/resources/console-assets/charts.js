// Draws the record Chart with Chart.js.
import './chart.js/dist/chart.umd.js';

const NAMED = { main: '#2f66dd', good: '#2e9e62', bad: '#d6453a', warn: '#e5a11a', muted: '#9aa4af' };
const PALETTE = ['#2f66dd', '#e5801a', '#1b9e8f', '#b5499f', '#6b7f1e', '#56b4e9', '#8c5a3c', '#7a63d6'];
const STEPS = [1, 5, 15, 30, 60, 180, 360, 720, 1440, 2880, 10080, 20160, 43200, 86400, 262800].map((minutes) => 60 * minutes);
const MOST_IN_LEGEND = 10;

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.color = '#59636e';
Chart.defaults.locale = 'en-US';

function clock(zone) {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone: zone === 'Z' ? 'UTC' : zone, dateStyle: 'short', timeStyle: 'short' });
  return (seconds) => format.format(1000 * seconds);
}

function timeAxis(time) {
  return {
    type: 'linear',
    bounds: 'data',
    offset: false,
    grid: { display: false },
    afterBuildTicks(axis) {
      const step = STEPS.find((each) => (axis.max - axis.min) / each <= 7) ?? STEPS.at(-1);
      const shift = Date.parse(time(axis.min).replace(' ', 'T') + 'Z') / 1000 - Math.floor(axis.min / 60) * 60;
      axis.ticks = [];
      for (let at = Math.ceil((axis.min + shift) / step) * step - shift; at <= axis.max; at += step) axis.ticks.push({ value: at });
    },
    ticks: {
      maxRotation: 0,
      callback(value) {
        const days = (this.max - this.min) / 86400;
        return days > 3.5 ? time(value).slice(0, 10) : time(value).slice(days > 1 ? 5 : 11);
      },
    },
  };
}

function bands(spec) {
  return {
    id: 'bands',
    afterDatasetsDraw({ ctx, chartArea: area, scales: { x } }) {
      const pixel = (value) => {
        const first = x.getPixelForValue(0);
        return spec.labels.length > 0 ? first + (value * x.width) / spec.labels.length : x.getPixelForValue(value);
      };
      let taken = -Infinity;
      ctx.save();
      for (const band of [...spec.bands].sort((a, b) => a.from - b.from)) {
        const left = Math.max(area.left, pixel(band.from));
        const right = Math.min(area.right, pixel(band.to));
        if (right < left) continue;
        ctx.fillStyle = (NAMED[band.colour] ?? NAMED.bad) + (right - left < 3 ? 'cc' : '38');
        ctx.fillRect(left, area.top, Math.max(2, right - left), area.height);
        ctx.font = `11px ${Chart.defaults.font.family}`;
        const width = ctx.measureText(band.name).width;
        const start = Math.max(area.left, Math.min(left, area.right - width));
        if (start > taken) {
          ctx.fillStyle = '#1b2430';
          ctx.fillText(band.name, start, area.top - 4);
          taken = start + width + 8;
        }
      }
      ctx.restore();
    },
  };
}

function dataset(spec, line, index) {
  const colour = NAMED[line.colour] ?? PALETTE[index % PALETTE.length];
  return {
    label: line.name,
    data: spec.labels.length > 0 ? line.y : line.y.map((y, i) => ({ x: line.x[i], y })),
    borderColor: colour,
    backgroundColor: spec.style === 'AREAS' ? colour + 'b0' : colour,
    borderWidth: spec.style === 'LINES' ? 1.75 : 0,
    fill: spec.style === 'AREAS' && (index === 0 ? 'origin' : '-1'),
    pointRadius: spec.style === 'LINES' && line.y.length < 40 ? 2.5 : 0,
    maxBarThickness: 48,
  };
}

/** Replaces whatever chart the canvas has. */
export function draw(canvas, spec) {
  Chart.getChart(canvas)?.destroy();
  const stacked = spec.style !== 'LINES';
  const overTime = spec.labels.length === 0;
  const time = clock(spec.zone);
  const chart = new Chart(canvas, {
    type: spec.style === 'BARS' ? 'bar' : 'line',
    data: { labels: overTime ? undefined : spec.labels, datasets: spec.lines.map((line, i) => dataset(spec, line, i)) },
    plugins: [bands(spec)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { top: spec.bands.length > 0 ? 18 : 0 } },
      interaction: { mode: spec.lines.length > MOST_IN_LEGEND ? 'nearest' : 'index', intersect: false },
      scales: {
        x: overTime ? timeAxis(time) : { stacked, offset: true, grid: { display: false }, ticks: { maxRotation: 0 } },
        y: {
          stacked,
          beginAtZero: true,
          suggestedMax: spec.unit === '%' ? 100 : undefined,
          title: { display: spec.unit !== '', text: spec.unit },
          ticks: { maxTicksLimit: 6 },
          grid: { color: '#eceff2' },
        },
      },
      plugins: {
        legend: { display: spec.lines.length > 1 && spec.lines.length <= MOST_IN_LEGEND, position: 'bottom', labels: { boxWidth: 12 } },
        tooltip: { callbacks: overTime ? { title: ([first]) => time(first.parsed.x) } : {} },
      },
    },
  });
  canvas.dataset.drawn = 'true';
  return chart;
}
