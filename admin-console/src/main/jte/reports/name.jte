@import org.jobverdict.console.frame.*
@import org.jobverdict.console.reports.Ranking
@param Visit visit
@param Ranking ranking
@param Ranking.Row row
!{Link link = ranking.link(visit, row);}
@if(link == null)<span class="user-text">${ranking.label(row)}</span>@else<a class="user-text" href="${visit.href(link)}">${ranking.label(row)}</a>@endif
