package org.jobverdict.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.remote.Mirror;
import org.jobverdict.cli.remote.RemoteRules;
import org.jobverdict.cli.remote.RemoteRules.Version;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.RuleFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Brings a service's active rules into a folder. */
@Command(
    name = "pull",
    description = "Makes a folder hold the rules by which a service judges.",
    footerHeading = "%nExample:%n",
    footer = "  jobverdict rules pull my-rules --url http://localhost:8080")
final class RulesPullCommand implements Action {
  private static final RuleFiles NONE = RuleFiles.of(Map.of());

  @Mixin private MirrorOptions options = new MirrorOptions();

  @Option(names = "--force", description = "Discards edits that the service's rules lack.")
  private boolean force;

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    Path folder = options.folder();
    RemoteRules service = options.service(terminal);
    RuleFiles local = Files.exists(folder) ? new RuleSource(folder).read() : NONE;
    Mirror mirror = new Mirror(folder);
    Version active = service.active();
    List<String> changing = Mirror.differing(local, active.files());
    if (!force && !changing.isEmpty()) {
      refuseToLose(local, changing, mirror.base(), service);
    }
    mirror.replace(local, active);
    long removed =
        changing.stream().filter(name -> !active.files().files().containsKey(name)).count();
    page.command(
        "",
        "%s holds version %s: %s written, %s removed."
            .formatted(
                SafeText.shellWord(folder.toString()),
                active.version(),
                Figures.count(changing.size() - removed, "file"),
                Figures.whole(removed)));
    terminal.print(page.toString());
    return ExitStatus.DONE;
  }

  /** An edit is what differs from the recorded base; with none, any file that is there. */
  private void refuseToLose(
      RuleFiles local, List<String> changing, Mirror.@Nullable Base recorded, RemoteRules service) {
    if (recorded != null && recorded.isOf(local)) {
      return;
    }
    Version base = recorded == null ? null : service.find(recorded.version());
    RuleFiles pulled =
        recorded != null && base != null && recorded.isOf(base.files()) ? base.files() : NONE;
    List<String> lines = new ArrayList<>();
    for (String name : Mirror.differing(local, pulled)) {
      if (changing.contains(name)) {
        lines.add(options.folder().resolve(name) + ": this edit is not in the active version.");
      }
    }
    if (!lines.isEmpty()) {
      lines.add("Nothing was written. Push and publish your edits, or discard them with --force.");
      throw new Refusal(lines);
    }
  }
}
