@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Visit visit
@param RulesPage page
@param java.util.List<Rule> rules
<ul class="cards main">
  @for(Rule rule : rules)
    <li class="${rule.disabled() ? "off" : "on"}">
      @template.rules.name(visit, page, rule)
      @if(page.counted() && rule.overrides() == null)<span class="hint num">@template.rules.count(rule, "matched")<span class="visually-hidden"> jobs</span></span>@endif
    </li>
  @endfor
</ul>
