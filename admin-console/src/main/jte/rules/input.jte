@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Fields fields
@param String name
@param String label
@param String hint = ""
@param String type = "text"
@param String list = null
@param boolean required = false
<div class="field">
  <label class="form-label" for="${name}">${label}</label>
  <input class="form-control" id="${name}" name="${name}" type="${type}" step="${type.equals("number") ? "any" : null}" list="${list}" required="${required}" autocomplete="off" value="${fields.get(name)}" aria-describedby="${name}-hint">
  <div class="hint" id="${name}-hint">${hint}</div>
</div>
