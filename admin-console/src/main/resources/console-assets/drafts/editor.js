// Turns the editor's text area into CodeMirror, with the page's errors at their lines.
import { call } from '../console.js';
import { completion } from './drl.js';

const form = document.querySelector('#editor');
const { path, text } = form.elements;
const query = new URLSearchParams(location.search);
const mode = () => (path.value.trim().endsWith('.yaml') ? 'yaml' : 'drl');
let hint = null;

function complete() {
  if (hint && mode() === 'drl') editor.showHint({ hint, completeSingle: false });
}

const save = () => form.requestSubmit();
const editor = CodeMirror.fromTextArea(text, {
  mode: mode(),
  theme: 'console',
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  indentUnit: mode() === 'yaml' ? 2 : 4,
  screenReaderLabel: text.getAttribute('aria-label'),
  // Tab is left to the browser, so that the keyboard is never trapped.
  extraKeys: { Tab: false, 'Shift-Tab': false, 'Ctrl-Space': complete, 'Ctrl-S': save, 'Cmd-S': save },
});
Object.assign(editor.getScrollerElement(), { tabIndex: 0, role: 'group', ariaLabel: 'Scroll the text' });
new ResizeObserver(() => editor.refresh()).observe(editor.getWrapperElement());
path.addEventListener('change', () => editor.setOption('mode', mode()));
editor.on('inputRead', (_, change) => {
  if (change.origin === '+input' && /[\w@.{"$]$/.test(change.text.at(-1))) complete();
});
call('GET', form.dataset.vocabulary).then(async (answer) => {
  if (answer.ok) hint = completion(await answer.json());
});

function goTo(line) {
  editor.focus();
  editor.setCursor(line, Math.max(0, editor.getLine(line).search(/\S/)));
  editor.scrollIntoView(null, 80);
}

const lineOf = (number) => Math.min(Math.max(0, number - 1), editor.lastLine());
const refused = form.dataset.unsaved === 'true';
const remarks = [...document.querySelectorAll('.remarks li')].filter((remark) => remark.dataset.file === path.value.trim());
for (const remark of remarks) {
  const tone = remark.closest('.warn') ? 'warn' : 'bad';
  const line = editor.getLineHandle(lineOf(remark.dataset.line));
  if (remark.dataset.line > 0) {
    const note = Object.assign(document.createElement('div'), { className: `remark ${tone}`, textContent: remark.querySelector('span').textContent });
    editor.addLineClass(line, 'background', `remarked ${tone}`);
    editor.addLineWidget(line, note);
  }
  remark.querySelector('a').addEventListener('click', (event) => {
    event.preventDefault();
    goTo(editor.getLineNumber(line) ?? 0);
  });
}
const wanted = Number.parseInt(refused ? remarks[0]?.dataset.line : query.get('line'), 10);
if (wanted > 0) goTo(lineOf(wanted));
else if (query.has('job')) document.querySelector('#trial').scrollIntoView({ block: 'nearest' });

let leaving = false;
addEventListener('submit', (event) => { leaving = event.target === form && !event.defaultPrevented; });
addEventListener('beforeunload', (event) => {
  if (!leaving && (refused || !editor.isClean())) event.preventDefault();
});

const files = document.querySelector('.files');
files.querySelector('input').addEventListener('input', ({ target }) => {
  const sought = target.value.trim().toLowerCase();
  for (const folder of files.querySelectorAll('details')) {
    for (const file of folder.querySelectorAll('a')) file.hidden = !file.textContent.toLowerCase().includes(sought);
    folder.hidden = !folder.querySelector('a:not([hidden])');
    folder.open = sought !== '' || folder.querySelector('[aria-current]') !== null;
  }
});
