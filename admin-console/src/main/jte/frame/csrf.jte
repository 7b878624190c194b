@import org.jobverdict.console.frame.*
@param Shell shell
<input type="hidden" name="_csrf" value="${shell.csrf()}">
