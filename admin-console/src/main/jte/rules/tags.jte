@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Rule rule
@for(String id : rule.texts("requiredTags"))<span class="pill main">@template.frame.icon("check-lg")${id}</span> @endfor
@for(String id : rule.texts("forbiddenTags"))<span class="pill without"><span class="visually-hidden">not </span>@template.frame.icon("x-lg")${id}</span> @endfor
