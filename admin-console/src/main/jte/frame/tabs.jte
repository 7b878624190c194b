@import org.jobverdict.console.frame.*
@param Visit visit
@param java.util.List<Navigation.Entry> entries
@param String current
<nav class="tabs" aria-label="Section">
  @for(Navigation.Entry entry : entries)
    <a href="${visit.href(entry.link())}" aria-current="${entry.label().equals(current) ? "page" : null}">@template.frame.icon(entry.icon())${entry.label()}</a>
  @endfor
</nav>
