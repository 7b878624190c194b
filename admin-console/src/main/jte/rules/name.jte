@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Visit visit
@param RulesPage page
@param Rule rule
<div class="rule-name">
  <span class="rule-icon">@template.frame.icon(name = rule.overrides() == null ? Vocabulary.icon(rule) : "arrow-return-right")</span>
  <div>
    <a href="${visit.href(page.version().rule(rule.name()))}">${rule.title()}</a>
    @if(rule.disabled())<span class="pill">@template.frame.icon("pause-fill")off</span>@endif
    <div class="hint">${rule.name()}${rule.overrides() == null ? "" : ", " + Phrases.place(rule)}</div>
  </div>
</div>
