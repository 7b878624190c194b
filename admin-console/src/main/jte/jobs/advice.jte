@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param String text
!{Advice advice = Advice.of(text);}
@if(!advice.words().isEmpty())<p class="user-text advice">${advice.words()}</p>@endif
@if(!advice.paste().isEmpty())<pre class="paste">${advice.paste()}</pre>@endif
