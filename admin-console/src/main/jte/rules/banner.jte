@import org.jobverdict.console.drafts.Version
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Visit visit
@param Version version
@param gg.jte.Content more = null
<div class="version ${version.active() ? "good" : version.draft() ? "warn" : "muted"}">
  @template.frame.icon(version.active() ? "check-circle-fill" : version.draft() ? "pencil-fill" : "archive-fill")
  <div>
    @if(version.active())
      <strong>Version ${version.version()} is active</strong> since ${visit.time(version.published())}, published by ${Words.text(version.publishedBy())}.
    @elseif(version.draft())
      <strong>Draft ${version.version()} judges no job yet.</strong> Saved by ${version.author()} at ${visit.time(version.created())}. <a href="${visit.href(version.page("/review"))}">Review the draft</a>
    @else
      <strong>Version ${version.version()} is retired.</strong> It was last published at ${visit.time(version.published())}. <a href="${visit.href(Link.to("/rules"))}">See the active rules</a>
    @endif
    @if(!version.message().isEmpty())<div class="hint user-text">${version.message()}</div>@endif
  </div>
  ${more}
</div>
