@import org.jobverdict.console.frame.*
@param Visit visit
@param String next
@if(next != null || !visit.query("cursor").isEmpty())
  <nav class="d-flex gap-2 mt-3" aria-label="Pages">
    @if(!visit.query("cursor").isEmpty())
      <a class="btn btn-outline-primary btn-sm" href="${visit.href(visit.here().with("cursor", null))}">First page</a>
    @endif
    @if(next != null)
      <a class="btn btn-outline-primary btn-sm" href="${visit.href(visit.here().with("cursor", next))}">Next page</a>
    @endif
  </nav>
@endif
