@import org.jobverdict.facts.job.MetricUnits
@import org.jobverdict.console.drafts.Version
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@import org.jobverdict.rules.advice.Placeholder
@import org.jobverdict.rules.verdict.Conclusion
@param Visit visit
@param FormPage page
!{Version version = page.version();}
!{Fields fields = page.fields();}
!{Rule rule = page.source();}
@template.frame.layout(visit = visit, title = page.title(), section = "Rules", head = @`
<link rel="stylesheet" href="${visit.shell().asset("rules/rules.css")}">
<script type="module" src="${visit.shell().asset("rules/form.js")}"></script>
`, crumbs = @`
<a href="${visit.href(version.active() ? Link.to("/rules") : version.page(""))}">${version.title()}</a> ${page.fresh() ? "new" : rule.name()}
`, actions = @`
@if(page.overridable())
  <a class="btn btn-outline-primary" href="${visit.href(page.override())}">@template.frame.icon("signpost-split") Local thresholds</a>
@endif
@if(!page.fresh())
  <a class="btn btn-outline-primary" href="${visit.href(version.edit(rule.file()))}">@template.frame.icon("code-slash") Edit as text</a>
  <form method="post" action="${visit.href(Link.to("/rules/{}/rule/{}/delete", version.version(), rule.name()))}">
    @template.frame.csrf(visit.shell())
    <button class="btn btn-outline-danger" data-confirm="Make a draft without ${rule.name()} and its tests?">@template.frame.icon("trash") Delete</button>
  </form>
@endif
`, content = @`
@if(!version.active())@template.rules.banner(visit = visit, version = version)@endif
@template.frame.error(page.error())
<div class="rule-form">
  <form id="rule" method="post" action="${visit.href(page.action())}" data-preview="${visit.href(page.action().with("preview", true))}" data-unsaved="${page.fresh() || page.error() != null ? "true" : null}">
    @template.frame.csrf(visit.shell())
    <datalist id="metrics">@for(String metric : Vocabulary.metrics())<option value="${metric}" data-unit="${MetricUnits.of(metric)}"></option>@endfor</datalist>
    <section class="panel">
      <h2>${page.kind().equals("suggestion") ? "The cluster rule" : "The " + page.kind()}</h2>
      <div class="fields">
        @if(page.fresh())@template.rules.input(fields = fields, name = "name", label = "Name", required = true, hint = "Such as wide-and-idle; it stays.")@endif
        @template.rules.input(fields = fields, name = "title", label = "Title")
      </div>
      @if(page.local())
        <div class="fields">
          @template.rules.input(fields = fields, name = "clusters", label = "Clusters", hint = "Where it stands in for " + rule.id() + "; empty for any.")
          @template.rules.input(fields = fields, name = "partitions", label = "Partitions", hint = "Separated by commas; empty for any.")
        </div>
      @endif
      <div class="field">
        <label class="form-label" for="description">Description</label>
        <textarea class="form-control" id="description" name="description" rows="2">${fields.get("description")}</textarea>
      </div>
      <fieldset class="field icons">
        <legend class="form-label">Icon</legend>
        <input class="btn-check" type="radio" name="icon" id="icon" value="" checked="${fields.get("icon").isEmpty()}"><label for="icon">Automatic</label>
        @for(String icon : page.icons())
          <input class="btn-check" type="radio" name="icon" id="icon-${Vocabulary.drawable(icon)}" value="${icon}" checked="${icon.equals(fields.get("icon"))}"><label for="icon-${Vocabulary.drawable(icon)}" title="${icon}">@template.frame.icon(Vocabulary.drawable(icon))<span class="visually-hidden">${icon}</span></label>
        @endfor
      </fieldset>
      <div class="form-check form-switch">
        <input class="form-check-input" type="checkbox" role="switch" id="enabled" name="enabled" checked="${!fields.get("enabled").isEmpty()}">
        <label class="form-check-label" for="enabled">Switched on</label>
      </div>
    </section>

    @if(page.kind().equals("indicator"))
      <section class="panel">
        <h2>Bounds</h2>
        @if(page.plain())
          <div class="fields">
            @template.rules.input(fields = fields, name = "metric", label = "Metric", list = "metrics", required = true)
            @template.rules.select(fields = fields, name = "reduction", label = "Figure", choices = Vocabulary.REDUCTIONS)
          </div>
        @endif
        <div class="fields">
          @template.rules.select(fields = fields, name = "bound", label = "Raised by", choices = Vocabulary.BOUNDS)
          @template.rules.input(fields = fields, name = "low", label = "Low bound", type = "number")
          @template.rules.input(fields = fields, name = "high", label = "High bound", type = "number")
        </div>
        @if(page.plain())
          <figure class="chart" id="distribution" data-sample="${visit.data(Link.to("/metric-sample"))}">
            <figcaption>Where your jobs lie</figcaption>
            <div class="chart-area" hidden><canvas role="img" aria-label="Chart: recent jobs by this metric, with the bounds" aria-describedby="share"></canvas></div>
            <p id="share" class="mt-2 mb-0" role="status">Reading recent jobs…</p>
          </figure>
        @endif
      </section>
    @endif

    @if(!page.plain())
      <section class="panel">
        <h2>Conditions</h2>
        <p>${rule.tooFree()} Change them <a href="${visit.href(version.edit(rule.file()))}">in the rule's text</a>.</p>
      </section>
    @elseif(page.kind().equals("indicator"))
      <details class="panel" open="${page.hasConditions()}">
        <summary><h2>Only for some jobs</h2></summary>
        @template.rules.conditions(visit, page)
      </details>
    @else
      <section class="panel">
        <h2>Conditions</h2>
        @template.rules.conditions(visit, page)
      </section>
    @endif

    @if(page.ranked())
      <section class="panel">
        <h2>In the verdict</h2>
        <div class="fields">
          @template.rules.input(fields = fields, name = "priority", label = "Priority", type = "number", hint = "The smallest comes first.")
          @if(page.kind().equals("conclusion"))
            @template.rules.select(fields = fields, name = "kind", label = "Kind", choices = Vocabulary.KINDS, hint = "Only a problem is inefficient.")
            @template.rules.select(fields = fields, name = "category", label = "Category", choices = Vocabulary.choices(Conclusion.CATEGORIES), hint = "For users' statistics.")
          @endif
        </div>
        <div class="field">
          <label class="form-label" for="advice">Advice to the job's owner</label>
          <textarea class="form-control" id="advice" name="advice" rows="5">${"\n" + fields.get("advice")}</textarea>
        </div>
        <details>
          <summary class="hint">Insert a figure of the job</summary>
          <p class="hint my-2">A sentence is left out if the job has no value for its figure.</p>
          <div class="d-flex flex-wrap gap-1">@for(String word : Placeholder.words())<button type="button" class="btn btn-outline-primary btn-sm" data-insert>{${word}}</button>@endfor</div>
        </details>
      </section>
    @endif

    <section class="panel">
      @template.rules.input(fields = fields, name = "message", label = "Reason for the change", hint = "Optional; it is kept in the history.")
      <button class="btn btn-primary">Save as a draft</button>
      <span class="hint ms-2">You can test it on stored jobs before you publish.</span>
    </section>
  </form>

  <div class="beside">
    <section class="panel">
      <h2>As DRL @if(!page.fresh())<span class="hint fw-normal">${rule.file()}</span>@endif</h2>
      <p id="fault" class="alert alert-warning py-2" role="status" hidden></p>
      <pre id="drl" tabindex="0" data-stored="${page.fresh() ? null : "true"}">${page.fresh() ? "" : rule.drl()}</pre>
    </section>
    @if(!page.dependants().isEmpty())
      <section class="panel">
        <h2>Rules that depend on it</h2>
        <ul class="list-unstyled d-flex flex-wrap column-gap-3 row-gap-1">
          @for(Rule other : page.dependants())<li><a href="${visit.href(version.rule(other.name()))}">${other.name()}</a></li>@endfor
        </ul>
      </section>
    @endif
  </div>
</div>
`)
