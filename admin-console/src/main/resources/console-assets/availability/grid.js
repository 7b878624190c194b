// The grid of nodes: a list box with one tab stop, however many nodes it has.

const MOST = 20000;
const byName = new Intl.Collator('en', { numeric: true }).compare;

export class Grid {
  /** In the order in which they are shown, each with its cell. */
  nodes = [];
  #current = 0;
  #loading;

  /** `act` gets the index of the node that was clicked or entered, and the event. */
  constructor(root, act) {
    this.root = root;
    this.box = root.querySelector('[role=listbox]');
    this.status = root.querySelector('[role=status]');
    this.detail = root.querySelector('.node-detail');
    const zone = root.dataset.zone;
    this.clock = new Intl.DateTimeFormat('sv-SE', { timeZone: zone === 'Z' ? 'UTC' : zone, dateStyle: 'short', timeStyle: 'short' });
    const help = this.detail.textContent;
    const indexOf = ({ target }) => (target.matches('.node') ? Number(target.id.slice('node-'.length)) : -1);

    this.box.addEventListener('mouseover', (event) => indexOf(event) >= 0 && this.#describe(indexOf(event)));
    this.box.addEventListener('mouseleave', () => (this.detail.textContent = help));
    this.box.addEventListener('focus', () => this.box.matches(':focus-visible') && this.#move(this.#current));
    this.box.addEventListener('click', (event) => {
      if (indexOf(event) < 0) return;
      this.#move(indexOf(event));
      act(this.#current, event);
    });
    this.box.addEventListener('keydown', (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const next = this.#target(event.key);
      if (next !== undefined) this.#move(next);
      else if (event.key === 'Enter' || event.key === ' ') act(this.#current, event);
      else return;
      event.preventDefault();
    });
  }

  /** Shows the nodes, at another time if one is given. False if that failed, or a later call took over. */
  async load(at) {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const url = new URL(this.root.dataset.nodes, location.href);
    url.searchParams.set('limit', MOST + 1);
    if (at) url.searchParams.set('at', at);
    this.root.ariaBusy = 'true';
    if (this.nodes.length === 0) this.status.textContent = 'Loading the nodes…';
    let loaded = false;
    try {
      const answer = await fetch(url, { signal });
      if (!answer.ok) throw new Error((await answer.json().catch(() => ({}))).detail ?? 'Reload the page.');
      this.#draw((await answer.text()).split('\n').filter(Boolean).map((line) => JSON.parse(line)));
      loaded = true;
    } catch (error) {
      if (signal.aborted) return false;
      this.status.textContent = `The nodes could not be loaded. ${error.message}`;
    }
    this.root.ariaBusy = 'false';
    return loaded;
  }

  #draw(all) {
    const groups = new Map();
    for (const node of all.slice(0, MOST).sort((a, b) => byName(a.node, b.node))) {
      const name = node.partitions.join(', ') || 'No partition';
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name).push(node);
    }
    this.nodes = [];
    this.#current = 0;
    const blocks = [...groups.keys()].sort(byName).map((name) => {
      const members = groups.get(name);
      const block = document.createElement('div');
      block.setAttribute('role', 'group');
      block.setAttribute('aria-label', `${name} · ${members[0].node}${members.length > 1 ? ` to ${members.at(-1).node}` : ''}`);
      for (const node of members) {
        node.cell = block.appendChild(document.createElement('span'));
        node.cell.id = `node-${this.nodes.push(node) - 1}`;
        node.cell.className = `node ${node.group ?? 'unobserved'}`;
        node.cell.setAttribute('role', 'option');
        node.cell.setAttribute('aria-label', words(node));
      }
      return block;
    });
    this.box.removeAttribute('aria-activedescendant');
    this.box.classList.toggle('many', all.length > 400);
    this.box.classList.toggle('very-many', all.length > 2500);
    this.box.replaceChildren(...blocks);
    this.box.hidden = this.detail.hidden = all.length === 0;
    this.status.textContent = all.length === 0 ? 'No node is known for that time.' : '';
    if (all.length > MOST) this.status.textContent = `Only the first ${MOST.toLocaleString('en-US')} nodes are shown.`;
  }

  #target(key) {
    const at = this.#current;
    if (key === 'ArrowUp' || key === 'ArrowDown') return this.#inNextRow(key === 'ArrowUp' ? -1 : 1);
    return { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: this.nodes.length - 1 }[key];
  }

  /** The nearest node in the row above or below, which may be shorter. */
  #inNextRow(way) {
    const cell = (index) => this.nodes[index]?.cell;
    const { offsetTop: top, offsetLeft: left } = cell(this.#current);
    let at = this.#current;
    while (cell(at)?.offsetTop === top) at += way;
    if (!cell(at)) return this.#current;
    while (cell(at + way)?.offsetTop === cell(at).offsetTop && way * (left - cell(at).offsetLeft) > 0) at += way;
    return at;
  }

  #move(index) {
    if (!this.nodes[index]) return;
    this.nodes[this.#current].cell.classList.remove('current');
    this.#current = index;
    const { cell } = this.nodes[index];
    cell.classList.add('current');
    cell.scrollIntoView({ block: 'nearest' });
    this.box.setAttribute('aria-activedescendant', cell.id);
    this.#describe(index);
  }

  #describe(index) {
    const node = this.nodes[index];
    this.detail.textContent = words(node) + (node.from ? ` · since ${this.clock.format(new Date(node.from))}` : '');
  }
}

function words(node) {
  const state = node.state ? [node.state, ...node.flags].join(', ').replaceAll('-', ' ') : 'not observed';
  return `${node.node}: ${state}${node.reason ? ` · ${node.reason}` : ''}`;
}
