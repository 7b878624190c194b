@import org.jobverdict.console.frame.*
@import org.jobverdict.console.overview.OverviewPages
@param Visit visit
<p>Run this on a login node of the cluster. Before Slurm 21.08, leave out <code>SubmitLine</code>.</p>
<pre class="user-select-all">${OverviewPages.SACCT}</pre>
<p>Then upload the file, plain or gzipped. Sending a job twice does no harm.</p>
<form id="upload" class="filters" data-api="${visit.data(Link.to("/clusters/"))}" data-pages="${visit.href(Link.to("/clusters/"))}">
  <label>Dump<input class="form-control" type="file" name="dump" required></label>
  <label>Cluster<input class="form-control" name="cluster" required maxlength="64" pattern="[A-Za-z0-9][A-Za-z0-9._\-]*" title="Letters, digits, dots, dashes and underscores" value="${visit.cluster() == null ? "" : visit.cluster().name()}"></label>
  <label>Time zone of the cluster<input class="form-control" name="timezone" required value="${visit.cluster() == null ? "" : visit.zone().getId()}"></label>
  <button class="btn btn-primary">@template.frame.icon("upload") Upload</button>
</form>
<div id="uploaded" role="status"></div>
