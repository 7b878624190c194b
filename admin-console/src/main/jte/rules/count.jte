@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Rule rule
@param String field
@if(rule.overrides() == null)<span data-rule="${rule.id()}" data-count="${field}">${Words.UNKNOWN}</span>@endif
