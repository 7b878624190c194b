@param String role
@param String user
<span class="pill ${role.equals("admin") ? "main" : "muted"}">${role}</span>
@if(user != null)
  <span class="hint">jobs of ${user}</span>
@endif
