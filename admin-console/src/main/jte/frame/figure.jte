@param String label
@param String value
@param String hint = ""
<div class="stat"><div class="stat-label">${label}</div><div class="stat-value">${value}</div><div class="stat-hint">${hint}</div></div>
