package org.jobverdict.cli;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.cli.remote.Mirror;
import org.jobverdict.cli.remote.RemoteRules;
import org.jobverdict.cli.remote.RemoteRules.Draft;
import org.jobverdict.cli.remote.RemoteRules.Version;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.RuleFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends a folder's edits to a service as a draft. */
@Command(
    name = "push",
    description = "Sends a folder's edits to a service as a draft, which it checks and tests.",
    footerHeading = "%nExample:%n",
    footer = "  jobverdict rules push my-rules -m 'Spare the debug partition' --publish")
final class RulesPushCommand implements Action {
  @Mixin private MirrorOptions options = new MirrorOptions();

  @Option(
      names = {"-m", "--message"},
      paramLabel = "TEXT",
      description = "Why the rules change, for their history.")
  private String message = "";

  @Option(names = "--publish", description = "Publishes the draft if its tests pass.")
  private boolean publish;

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    RuleSource source = new RuleSource(options.folder());
    RemoteRules service = options.service(terminal);
    RuleFiles local = source.read();
    Mirror mirror = new Mirror(options.folder());
    Mirror.Base base = mirror.base();
    Version active = service.active();
    if (local.equals(active.files())) {
      mirror.recordBase(active);
      terminal.print("Nothing to push: version " + active.version() + " has these rules.\n");
      return ExitStatus.DONE;
    }
    // By content, since a rollback or a change that was undone loses nobody's work.
    if (base != null && !base.isOf(active.files())) {
      throw new Refusal(
          List.of(
              "The folder is based on version %s, but the service's active version %s has other rules. Nothing was sent."
                  .formatted(base.version(), active.version()),
              "Commit your edits on a branch, run rules pull --force on the commit before them, and merge."));
    }
    if (base == null
        && publish
        && !local.files().entrySet().containsAll(active.files().files().entrySet())) {
      throw new Refusal(
          List.of(
              "The folder was never pulled, so publishing it would change or delete live rules unseen. Nothing was sent.",
              "Run rules pull first, or push without --publish and read the draft's diff."));
    }
    Draft draft = send(local, active, service, page);
    draft.warnings().forEach(warning -> terminal.say("warning: " + source.describe(warning)));
    draft.failures().forEach(failure -> page.command("", source.describe(failure)));
    page.command(
        "Tests: ",
        Figures.whole(draft.passed()) + " passed, " + Figures.whole(draft.failed()) + " failed");
    terminal.print(page.toString());
    if (publish && draft.failed() > 0) {
      terminal.say("Draft " + draft.version() + " was not published, as tests fail.");
    } else if (publish) {
      service.publish(draft.version());
      terminal.print("Published version " + draft.version() + ".\n");
      mirror.recordBase(new Version(draft.version(), local));
    }
    return ExitStatus.done(draft.failed() > 0);
  }

  private Draft send(RuleFiles local, Version base, RemoteRules service, Page page) {
    List<String> differing = Mirror.differing(local, base.files());
    Map<String, String> put = new TreeMap<>(local.files());
    put.keySet().retainAll(differing);
    List<String> delete = differing.stream().filter(name -> !put.containsKey(name)).toList();
    Draft draft = service.draft(base.version(), message, put, delete);
    page.command(
        "",
        "Draft %s, from version %s: %s sent, %s deleted."
            .formatted(
                draft.version(),
                base.version(),
                Figures.count(put.size(), "file"),
                Figures.whole(delete.size())));
    return draft;
  }
}
