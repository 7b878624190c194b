@import org.jobverdict.console.frame.*
@import org.jobverdict.console.accounts.Grants
@param Visit visit
@param String role
@param String nameHint
<div class="col-md-6 col-xl-3">
  <label class="form-label" for="name">Name</label>
  <input class="form-control" id="name" name="name" value="${visit.field("name")}" maxlength="200" autocomplete="off" required aria-describedby="name-hint">
  <div class="hint" id="name-hint">${nameHint}</div>
</div>
<div class="col-md-6 col-xl-3">
  <label class="form-label" for="role">Role</label>
  <select class="form-select" id="role" name="role">
    @for(Grants.Choice choice : Grants.ROLES)
      <option value="${choice.role()}" selected="${choice.role().equals(visit.field("role", role))}">${choice.role()}: ${choice.meaning()}</option>
    @endfor
  </select>
</div>
<div class="col-md-6 col-xl-3">
  <label class="form-label" for="user">User on the cluster</label>
  <input class="form-control" id="user" name="user" value="${visit.field("user")}" maxlength="200" autocomplete="off" aria-describedby="user-hint">
  <div class="hint" id="user-hint">For the role user, if it differs from the name</div>
</div>
