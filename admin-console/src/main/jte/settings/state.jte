@param org.jobverdict.console.settings.Policy policy
@if(policy.armed())
  <span class="pill warn">@template.frame.icon("lightning-charge-fill")armed</span>
@elseif(policy.enabled())
  <span class="pill main">@template.frame.icon("eye")rehearsing</span>
@else
  <span class="pill muted">@template.frame.icon("pause-circle")off</span>
@endif
