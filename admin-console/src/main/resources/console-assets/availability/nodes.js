// The grid on Availability, where a node leads to its history.
import { Grid } from './grid.js';

const root = document.querySelector('.node-grid');
if (root) {
  const grid = new Grid(root, (index) => location.assign(`${root.dataset.history}?node=${encodeURIComponent(grid.nodes[index].node)}`));
  grid.load();
}
