@import org.jobverdict.console.drafts.Version
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@import java.util.List
@param Visit visit
@param RulesPage page
!{Version version = page.version();}
@template.frame.layout(visit = visit, title = version.title(), section = "Rules", head = @`
<link rel="stylesheet" href="${visit.shell().asset("rules/rules.css")}">
<script type="module" src="${visit.shell().asset("rules/usage.js")}"></script>
`, actions = @`
<a class="btn btn-outline-primary" href="${visit.href(version.page("/edit"))}">@template.frame.icon("code-slash") Edit as text</a>
<a class="btn btn-outline-primary" href="${visit.href(Link.to("/rules/history"))}">@template.frame.icon("clock-history") History</a>
`, content = @`
@template.rules.banner(visit = visit, version = version, more = @`
  @if(version.active() && page.latest().draft())
    <a class="btn btn-outline-primary btn-sm ms-auto" href="${visit.href(page.latest().page("/review"))}">Review draft ${page.latest().version()}</a>
  @endif
`)
@if(page.fault() != null)
  @template.frame.error("These rules do not compile; mend them as text. " + page.fault())
@else
  <div class="rules-bar">
    <nav aria-label="Kinds of rule">
      <a href="#problems">Problems <span class="pill">${page.of("problem").size()}</span></a>
      <a href="#indicators">Indicators <span class="pill">${page.of("indicator").size()}</span></a>
      <a href="#tags">Tags <span class="pill">${page.of("tag").size()}</span></a>
      <a href="#advice">Advice <span class="pill">${page.of("advice").size()}</span></a>
      <a href="#excuses">Excuses <span class="pill">${page.of("excuse").size()}</span></a>
      <a href="#cluster-rules">Cluster rules <span class="pill">${page.of("suggestion").size()}</span></a>
    </nav>
    @if(page.counted())
      <nav class="hint" aria-label="Period of the counts" data-usage="${page.usage(visit)}">
        <span id="usage-note" role="status">Counts of the last</span>
        @for(int days : RulesPage.PERIODS)
          <a href="${visit.href(visit.here().with("days", days))}" aria-current="${days == page.days() ? "true" : null}">${days} days</a>
        @endfor
      </nav>
    @endif
  </div>

  @template.rules.section(visit = visit, id = "problems", title = "Problems", add = version.fresh("conclusion"), adding = "New conclusion", empty = page.of("problem").isEmpty(),
    hint = "A job that meets everything in a row is inefficient, and the first such row is its main conclusion. A bar spans an indicator's levels, from 0 to 1.",
    content = @`@template.rules.priorities(visit, page, "problem")`)

  @template.rules.section(visit = visit, id = "indicators", title = "Indicators", add = version.fresh("indicator"), adding = "New indicator", empty = page.of("indicator").isEmpty(),
    hint = "Each turns one metric into a level: 0 where it is raised, and 1 at its worst.", content = @`
    <div class="table-responsive">
      <table class="table table-hover main">
        <thead><tr><th scope="col" class="name">Indicator</th><th scope="col">Metric</th><th scope="col">Raised</th><th scope="col">Level 1</th><th scope="col">Other conditions</th>@if(page.counted())<th scope="col" class="num">Jobs</th>@endif</tr></thead>
        <tbody>
          @for(Rule rule : page.of("indicator"))
            <tr class="${rule.disabled() ? "off" : "on"}">
              <th scope="row">@template.rules.name(visit, page, rule)</th>
              <td class="text-nowrap">${Phrases.value(rule)}</td>
              <td class="text-nowrap"><svg class="ramp" viewBox="0 0 40 16" aria-hidden="true"><path d="${Phrases.lower(rule) ? "M0 0h6l22 15h12v1H0z" : "M40 0h-6L12 15H0v1h40z"}"></path></svg> ${Phrases.raised(rule)}</td>
              <td class="text-nowrap"><span class="narrow">Level 1 </span>${Phrases.full(rule)}</td>
              <td>@template.rules.tags(rule)@template.rules.phrases(Phrases.conditions(rule, List.of()))</td>
              @if(page.counted())<td class="num"><span class="narrow">Jobs: </span>@template.rules.count(rule, "matched")</td>@endif
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  `)

  @template.rules.section(visit = visit, id = "tags", title = "Tags", add = version.fresh("tag"), adding = "New tag", empty = page.of("tag").isEmpty(),
    hint = "Traits of a job, which a conclusion can require or rule out.", content = @`
    @template.rules.cards(visit, page, page.tags(false))
    @if(!page.tags(true).isEmpty())
      <h3 class="mt-3">Applications</h3>
      @template.rules.cards(visit, page, page.tags(true))
    @endif
  `)

  @template.rules.section(visit = visit, id = "advice", title = "Advice", add = version.fresh("conclusion").with("as", "advice"), adding = "New advice", empty = page.of("advice").isEmpty(),
    hint = "Conclusions that are shown to the job's owner, but do not make the job inefficient.",
    content = @`@template.rules.priorities(visit, page, "advice")`)

  @template.rules.section(visit = visit, id = "excuses", title = "Excuses", add = version.fresh("excuse"), adding = "New excuse", empty = page.of("excuse").isEmpty(),
    hint = "An inefficient job that meets one of these is excused.",
    content = @`@template.rules.priorities(visit, page, "excuse")`)

  @template.rules.section(visit = visit, id = "cluster-rules", title = "Cluster rules", add = version.page("/edit"), adding = "Write one as text", empty = page.of("suggestion").isEmpty(),
    hint = "They watch a cluster's history, and suggest incidents.", content = @`
    <div class="table-responsive">
      <table class="table table-hover main">
        <thead><tr><th scope="col" class="name">Rule</th><th scope="col">Conditions</th>@if(page.counted())<th scope="col" class="num">Suggestions</th><th scope="col" class="num">Dismissed</th>@endif</tr></thead>
        <tbody>
          @for(Rule rule : page.of("suggestion"))
            <tr class="${rule.disabled() ? "off" : "on"}">
              <th scope="row">@template.rules.name(visit, page, rule)</th>
              <td>@template.rules.phrases(Phrases.conditions(rule, List.of()))</td>
              @if(page.counted())<td class="num"><span class="narrow">Suggestions: </span>@template.rules.count(rule, "matched")</td><td class="num"><span class="narrow">Dismissed: </span>@template.rules.count(rule, "disputed")</td>@endif
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  `)
@endif
`)
