@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param Dispute dispute
<p class="mb-1">
  <span class="pill ${dispute.open() ? "warn" : dispute.accepted() ? "good" : "muted"}">@template.frame.icon(dispute.open() ? "hourglass-split" : dispute.accepted() ? "check-lg" : "x-lg")${dispute.status()}</span>
  <span class="hint user-text">Disputed by ${dispute.author()} at ${visit.time(dispute.created())}</span>
</p>
<blockquote class="user-text said">${dispute.comment()}</blockquote>
@if(!dispute.open())
  <p class="hint user-text mb-1">${dispute.accepted() ? "Accepted" : "Rejected"} by ${dispute.decidedBy()} at ${visit.time(dispute.decided())}</p>
  @if(dispute.answer() != null)<blockquote class="user-text said">${dispute.answer()}</blockquote>@endif
@endif
