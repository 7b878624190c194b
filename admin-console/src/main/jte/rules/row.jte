@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@import org.jobverdict.rules.syntax.FactField
@import org.jobverdict.rules.syntax.ValueType
@param FormPage page
@param Fields.Row row
<div class="condition">
  <select class="form-select form-select-sm sense" name="${row.list()}.sense" aria-label="If or unless">@template.rules.options(Vocabulary.SENSES, row.get("sense"))</select>
  @if(row.list().equals("test"))
    <select class="form-select form-select-sm subject" name="test.subject" aria-label="Subject">
      @for(ValueType fact : java.util.List.of(ValueType.JOB, ValueType.METRIC))
        <optgroup label="${fact.label()}">
          @for(FactField field : Vocabulary.fields(fact))
            <option value="${Vocabulary.subject(field)}" data-type="${field.type().name()}" data-values="${String.join(" ", field.values())}" selected="${Vocabulary.subject(field).equals(row.get("subject").isEmpty() ? "job.cores" : row.get("subject"))}">${field.name()}${fact == ValueType.METRIC ? " of metric" : ""}</option>
          @endfor
        </optgroup>
      @endfor
      <option value="attribute" data-type="TEXT" selected="${row.get("subject").equals("attribute")}">attribute</option>
    </select>
    <input class="form-control form-control-sm named" name="test.name" value="${row.get("name")}" autocomplete="off" placeholder="name" aria-label="Which metric or attribute">
    <select class="form-select form-select-sm operator" name="test.operator" aria-label="Operator">@template.rules.options(Vocabulary.OPERATORS, row.get("operator"))</select>
    <input class="form-control form-control-sm" name="test.value" value="${row.get("value")}" autocomplete="off" aria-label="Value">
  @elseif(row.list().equals("level"))
    <select class="form-select form-select-sm" name="level.id" aria-label="Indicator">@template.rules.options(page.ids("indicator"), row.get("id"))</select>
    <span>has a level from</span>
    <input class="form-control form-control-sm bound" name="level.min" type="number" min="0" max="1" step="any" placeholder="0" value="${row.get("min")}" aria-label="Least level">
    <span>to</span>
    <input class="form-control form-control-sm bound" name="level.max" type="number" min="0" max="1" step="any" placeholder="1" value="${row.get("max")}" aria-label="Greatest level">
  @else
    <span>tagged</span>
    <select class="form-select form-select-sm" name="tag.id" aria-label="Tag">@template.rules.options(page.ids("tag"), row.get("id"))</select>
  @endif
  <button type="button" class="btn btn-sm remove" aria-label="Remove this condition" data-remove>@template.frame.icon("x-lg")</button>
</div>
