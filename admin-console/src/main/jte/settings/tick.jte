@param org.jobverdict.console.settings.PolicyForm form
@param String name
@param String label
<label class="form-check"><input class="form-check-input" type="checkbox" name="${name}" value="true" checked="${form.ticked(name)}"> ${label}</label>
