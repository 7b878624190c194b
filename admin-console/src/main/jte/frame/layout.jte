@import org.jobverdict.console.frame.*
@param Visit visit
@param String title
@param String section = ""
@param gg.jte.Content crumbs = null
@param gg.jte.Content actions = null
@param gg.jte.Content head = null
@param gg.jte.Content content
@template.frame.document(shell = visit.shell(), title = title, head = head, body = @`
<a class="visually-hidden-focusable skip" href="#main">Skip to the content</a>
<header class="top">
  <div class="container-xxl top-row">
    <a class="brand" href="${visit.href(Link.to("/"))}"><img src="${visit.shell().asset("icon.svg")}" alt="" width="24" height="24">jobverdict</a>
    <nav aria-label="Main">
      @for(Navigation.Entry entry : Navigation.of(visit))
        <a href="${visit.href(entry.link())}" aria-current="${entry.label().equals(section) ? "page" : null}">@template.frame.icon(entry.icon())${entry.label()}</a>
      @endfor
    </nav>
    <div class="top-end">
      @if(visit.clusters().size() > 1)
        <details class="menu">
          <summary>@template.frame.icon("hdd-network")${visit.cluster() == null ? "Clusters" : visit.cluster().name()}</summary>
          <div>
            @for(Visit.Cluster each : visit.clusters())
              <a href="${visit.href(Link.to(visit.staff() ? "/clusters/{}" : "/clusters/{}/jobs", each.name()))}">${each.name()}</a>
            @endfor
          </div>
        </details>
      @endif
      <form method="post" action="${visit.href(Link.to("/sign-out"))}">
        @template.frame.csrf(visit.shell())
        <span class="who">${visit.caller().name()}</span>
        @if(visit.caller().hasSession())
          <button>Sign out</button>
        @endif
      </form>
    </div>
  </div>
  @if(visit.shell().demo())
    <p class="demo">Demo: this cluster, its users and its jobs are invented.</p>
  @endif
</header>
<main id="main" class="container-xxl">
  @if(crumbs != null)
    <nav class="crumbs" aria-label="Breadcrumbs">${crumbs}</nav>
  @endif
  <div class="title-row">
    <h1>${title}</h1>
    @if(actions != null)
      <div class="d-flex flex-wrap gap-2 align-items-center">${actions}</div>
    @endif
  </div>
  @if(!visit.note().isEmpty())
    <p class="alert alert-success" role="status">${visit.note()}</p>
  @endif
  ${content}
</main>
<footer class="container-xxl">Times are in ${visit.zone().getId().equals("Z") ? "UTC" : visit.zone().getId()}.</footer>
`)
