@import org.jobverdict.console.frame.*
@param Visit visit
@param org.jobverdict.console.reports.Days days
<label>First day<input class="form-control form-control-sm" type="date" name="first" value="${visit.query("first").isEmpty() ? days.first().toString() : visit.query("first")}"></label>
<label>Last day<input class="form-control form-control-sm" type="date" name="last" value="${visit.query("last").isEmpty() ? days.last().toString() : visit.query("last")}"></label>
