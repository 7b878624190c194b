@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Reasons reasons
@param String picked
@for(String group : reasons.groups())
  <optgroup label="${Reasons.label(group)}" data-group="${group}">
    @for(Reasons.Reason reason : reasons.in(group))<option value="${reason.id()}" selected="${reason.id().equals(picked)}">${reason.title()}</option>@endfor
  </optgroup>
@endfor
