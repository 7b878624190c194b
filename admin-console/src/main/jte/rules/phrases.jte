@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param java.util.List<String> phrases
@if(!phrases.isEmpty())<ul class="phrases">@for(String phrase : phrases)<li>${phrase}</li>@endfor</ul>@endif
