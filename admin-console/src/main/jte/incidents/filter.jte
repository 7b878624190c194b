@param org.jobverdict.console.frame.Visit visit
@param String name
@param String label
@param String example
<label>${label}<input class="form-control form-control-sm" name="${name}" value="${visit.query(name)}" placeholder="${example}" size="20" autocomplete="off" spellcheck="false"></label>
