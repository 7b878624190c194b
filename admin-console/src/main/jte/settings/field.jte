@param org.jobverdict.console.settings.PolicyForm form
@param String name
@param String label
@param String hint = ""
@param boolean required = false
<label><span class="form-label d-block">${label}</span><input class="form-control" name="${name}" value="${form.text(name)}" required="${required}"><span class="hint">${hint}</span></label>
