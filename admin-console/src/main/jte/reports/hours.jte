@import org.jobverdict.console.frame.*
@param boolean known
@param double hours
@param double most
<td class="num">${known ? Words.number(hours) : Words.UNKNOWN}</td>
<td class="d-none d-sm-table-cell">@if(known)<progress class="bar bad" aria-hidden="true" value="${hours}" max="${Math.max(1, most)}"></progress>@endif</td>
