@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param java.util.List<Vocabulary.Choice> choices
@param String value
@for(Vocabulary.Choice choice : choices)<option value="${choice.value()}" selected="${choice.value().equals(value)}">${choice.label()}</option>@endfor
@if(!value.isEmpty() && choices.stream().noneMatch(choice -> choice.value().equals(value)))<option value="${value}" selected>${value} (not in this version)</option>@endif
