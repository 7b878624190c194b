@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param UserPage page
<section class="panel" aria-labelledby="consultations">
  <h2 id="consultations">Consultations</h2>
  @if(page.consultations().isEmpty())<p class="empty">None is recorded for these months.</p>@endif
  @for(UserPage.Consultation each : page.consultations())
    <div class="d-flex justify-content-between align-items-start gap-2 mb-2">
      <div>
        <strong>${visit.time(each.time())}</strong> <span class="hint">recorded by ${each.author()}</span>
        <div class="user-text">${each.note()}</div>
      </div>
      @if(visit.support())
        <form method="post" action="${visit.href(page.under(visit, "/consultations/" + each.id() + "/delete"))}">
          @template.frame.csrf(visit.shell())
          <button class="btn btn-outline-danger btn-sm" data-confirm="Delete this consultation?" aria-label="Delete the consultation of ${visit.time(each.time())}">Delete</button>
        </form>
      @endif
    </div>
  @endfor
  @if(visit.support())
    <details class="further" open="${page.error() != null}">
      <summary>Record a consultation</summary>
      <form method="post" action="${visit.href(page.under(visit, "/consultations"))}">
        @template.frame.csrf(visit.shell())
        <label class="form-label" for="time">When</label>
        <input class="form-control w-auto mb-2" id="time" name="time" value="${visit.field("time", visit.time(visit.now()))}" required>
        <label class="form-label" for="note">Note <span class="hint">(optional; only staff see it)</span></label>
        <textarea class="form-control mb-2" id="note" name="note" rows="2" maxlength="4000">${visit.field("note")}</textarea>
        <button class="btn btn-primary btn-sm">Record</button>
      </form>
    </details>
  @endif
</section>
