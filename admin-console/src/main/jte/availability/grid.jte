@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param Link nodes
@param String help
<div class="node-grid" data-nodes="${visit.data(nodes.with("format", "ndjson"))}" data-history="${visit.href(visit.under("/availability/history"))}" data-zone="${visit.zone().getId()}">
  <ul class="node-key" aria-label="Key">
    <li><span class="node allocated"></span>Allocated</li>
    <li><span class="node idle"></span>Idle</li>
    <li><span class="node down"></span>Down</li>
    <li><span class="node other"></span>Other</li>
    <li><span class="node unobserved"></span>Not observed</li>
  </ul>
  <p class="hint mb-2" role="status"></p>
  <div class="node-cells" role="listbox" tabindex="0" aria-label="Grid of nodes" aria-describedby="grid-help" hidden></div>
  <p class="node-detail" id="grid-help">${help}</p>
  <noscript>The grid needs JavaScript.</noscript>
</div>
