// The rule language for CodeMirror: highlighting, and completion from the API's vocabulary.

const KEYWORDS = ['rule', 'when', 'then', 'end', 'not', 'exists', 'and', 'or', 'in', 'contains', 'matches'];
const ANNOTATIONS = ['title', 'description', 'icon', 'disabled', 'overrides', 'bound', 'low', 'high', 'priority', 'kind',
  'category', 'advice', 'window', 'reason', 'severity', 'minimumRunSeconds'];
const CALLS = ['indicate($value);', 'tag();', 'conclude();', 'excuse();', 'suggest();'];
const FUNCTIONS = ['known(', 'min(', 'max(', 'abs('];
const JOB_FUNCTIONS = ['mentions(', 'mentionsWord(', 'attribute('];

CodeMirror.defineSimpleMode('drl', {
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /\/\*/, token: 'comment', next: 'comment' },
    { regex: /"[^"]*"?|'[^']*'?/, token: 'string' },
    { regex: /@\w*/, token: 'attribute' },
    { regex: /\$\w*/, token: 'variable-2' },
    { regex: new RegExp(`(?:${KEYWORDS.join('|')})\\b`), token: 'keyword' },
    { regex: /(?:true|false|null)\b/, token: 'atom' },
    { regex: /[A-Z]\w*/, token: 'type' },
    { regex: /\d+\.?\d*(?:e[+-]?\d+)?/i, token: 'number' },
    { regex: /\w+/, token: null },
  ],
  comment: [
    { regex: /.*?\*\//, token: 'comment', next: 'start' },
    { regex: /.+/, token: 'comment' },
  ],
});

const plain = (names) => names.map((name) => [name, '']);
const fields = (words, fact) => (words.facts[fact] ?? []).map((field) => [field.name, field.type]);

/** The fact whose parentheses are open at the end of the code. */
function openFact(code, words) {
  const open = [];
  for (const [found, name] of code.matchAll(/(?:\b(\w+)\s*)?\(|\)/g)) {
    if (found === ')') open.pop();
    else open.push(name);
  }
  return open.findLast((name) => Object.hasOwn(words.facts, name));
}

/** What may stand in a text that is compared with a field. */
function values(code, fact, words) {
  const field = code.match(/(\w+)\s*(?:[=!]=|(?:not\s+)?in\s*\((?:\s*""\s*,)*)\s*$/)?.[1];
  if (fact === 'Metric' && field === 'name') return plain(words.metrics);
  if (fact === 'Indicator' && field === 'id') return Object.entries(words.indicators);
  if (fact === 'Tag' && field === 'id') return Object.entries(words.tags);
  if (/@overrides\(\s*$/.test(code)) return Object.entries({ ...words.indicators, ...words.tags, ...words.problems });
  return plain(words.facts[fact]?.find((each) => each.name === field)?.values ?? []);
}

/** The word that is being typed at the end of the text, and the [name, note] pairs that fit there. */
function choices(text, words) {
  let unfinished = null;
  const code = text.replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"?|'[^'\n]*'?/g, (found, at) => {
    const closed = found.length > 1 && (found[0] === '/' ? found.startsWith('/*') && found.endsWith('*/') : found.endsWith(found[0]));
    if (at + found.length === text.length && !closed) unfinished = found;
    return found[0] === '/' || unfinished ? ' ' : '""';
  }).split(/^\s*rule\s/m).pop();
  const fact = openFact(code, words);
  if (unfinished?.[0] === '/') return ['', []];
  if (unfinished) {
    const placeholder = unfinished.match(/\{(\w*)$/);
    return placeholder ? [placeholder[1], plain(words.placeholders.map((name) => `${name}}`))] : [unfinished.slice(1), values(code, fact, words)];
  }
  const word = code.match(/(?<![\w$])[\w$]*$/)[0];
  const before = code.slice(0, code.length - word.length);
  if (before.endsWith('@')) return [word, plain(ANNOTATIONS.map((name) => `${name}(`))];
  if (before.endsWith('verdict.')) return [word, plain(CALLS)];
  const bound = [...before.matchAll(/(\$\w+)\s*:\s*(\w*)/g)];
  if (before.endsWith('.')) return [word, fields(words, bound.find(([, name]) => before.endsWith(`${name}.`))?.[2])];
  const variables = plain(bound.map(([, name]) => name));
  if (fact) return [word, [...fields(words, fact), ...variables, ...plain([...FUNCTIONS, ...(fact === 'Job' ? JOB_FUNCTIONS : [])])]];
  if (/\bthen\b/.test(before)) return [word, [...plain(['verdict.', 'end', 'rule']), ...variables]];
  return [word, plain(/\bwhen\b/.test(before) ? [...Object.keys(words.facts).map((name) => `${name}(`), 'not', 'exists', 'and', 'or', 'then'] : ['rule', 'when'])];
}

/** A hint function. A word that is whole already gets none, so that Enter still starts a line. */
export function completion(words) {
  return (editor) => {
    const to = editor.getCursor();
    const [word, all] = choices(editor.getRange({ line: Math.max(0, to.line - 100), ch: 0 }, to), words);
    const fitting = all.some(([name]) => name === word) ? [] : all.filter(([name]) => name.toLowerCase().startsWith(word.toLowerCase()));
    const list = fitting.map(([text, note]) => ({
      text,
      render: (item) => item.append(text, Object.assign(document.createElement('small'), { textContent: note })),
    }));
    return { list, from: { line: to.line, ch: to.ch - word.length }, to };
  };
}
