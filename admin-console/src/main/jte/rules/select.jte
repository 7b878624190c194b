@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Fields fields
@param String name
@param String label
@param java.util.List<Vocabulary.Choice> choices
@param String hint = ""
<div class="field" id="${name}-field">
  <label class="form-label" for="${name}">${label}</label>
  <select class="form-select" id="${name}" name="${name}" aria-describedby="${name}-hint">@template.rules.options(choices, fields.get(name))</select>
  <div class="hint" id="${name}-hint">${hint}</div>
</div>
