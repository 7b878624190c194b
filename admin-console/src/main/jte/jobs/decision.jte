@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param DisputePages.Disputes page
@param Dispute dispute
<form method="post">
  @template.frame.csrf(visit.shell())
  <label class="form-label" for="answer-${dispute.id()}">Answer <span class="hint">(optional; the owner sees it)</span></label>
  <textarea class="form-control mb-2" id="answer-${dispute.id()}" name="answer" rows="2" maxlength="4000">${page.refused().equals(dispute.id()) ? visit.field("answer") : ""}</textarea>
  @if(!dispute.accepted())<button class="btn btn-primary btn-sm" formaction="${visit.href(page.decision(visit, dispute, "accept"))}">Accept and excuse the job</button>@endif
  @if(dispute.open() || dispute.accepted())<button class="btn btn-outline-danger btn-sm" formaction="${visit.href(page.decision(visit, dispute, "reject"))}">Reject</button>@endif
</form>
