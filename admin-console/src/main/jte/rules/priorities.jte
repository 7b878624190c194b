@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@import java.util.List
@param Visit visit
@param RulesPage page
@param String kind
!{List<Rule> rules = page.of(kind);}
!{List<String> columns = RulesPage.columns(rules);}
!{boolean problems = kind.equals("problem");}
<div class="table-responsive">
  <table class="table table-hover priorities ${problems ? "bad" : kind.equals("advice") ? "warn" : "main"}">
    <thead>
      <tr>
        <th scope="col" class="num">Priority</th>
        <th scope="col" class="name">${kind.equals("excuse") ? "Excuse" : "Conclusion"}</th>
        @for(String id : columns)
          <th scope="col" class="level">@if(page.has(id))<a href="${visit.href(page.version().rule(id))}">${id}</a>@else${id}@endif</th>
        @endfor
        <th scope="col" class="tagged">Tags</th>
        <th scope="col">Other conditions</th>
        @if(page.counted())
          <th scope="col" class="num">Jobs</th>
          @if(problems)<th scope="col" class="num">Disputed</th>@endif
        @endif
      </tr>
    </thead>
    <tbody>
      @for(Rule rule : rules)
        <tr class="${rule.disabled() ? "off" : "on"}">
          <td class="num priority">${rule.text("priority")}</td>
          <th scope="row">@template.rules.name(visit, page, rule)</th>
          @for(String id : columns)
            <td class="level">
              @for(Phrases.Range range : Phrases.ranges(rule))
                @if(range.id().equals(id))
                  <span class="narrow">${id}</span>
                  <svg class="range ${range.not() ? "excluded" : "asked"}" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true"><rect x="${range.start()}" width="${range.width()}" height="10"></rect></svg>
                  ${range.words()}
                @endif
              @endfor
            </td>
          @endfor
          <td>@template.rules.tags(rule)</td>
          <td>@template.rules.phrases(Phrases.conditions(rule, columns))</td>
          @if(page.counted())
            <td class="num"><span class="narrow">Jobs: </span>@template.rules.count(rule, "matched")</td>
            @if(problems)<td class="num"><span class="narrow">Disputed: </span>@template.rules.count(rule, "disputed")</td>@endif
          @endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
