package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.RuleFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Gives an administrator a copy of the catalogue to edit. */
@Command(
    name = "init",
    description = "Writes the built-in rules and their tests to a folder. Overwrites nothing.",
    footerHeading = "%nExample:%n",
    footer = "  jobverdict rules init my-rules")
final class RulesInitCommand implements Action {
  @Parameters(paramLabel = "DIR", description = "The folder, which is made if need be.")
  private Path folder = Path.of("");

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadingOptions.refuseEmpty("DIR", folder.toString());
    try {
      RuleFiles absent = absent(RuleFiles.builtIn());
      absent.writeTo(folder);
      String where = SafeText.shellWord(folder.toString());
      String command = SafeText.shellWord(terminal.surroundings().command());
      page.command(
          "",
          absent.files().isEmpty()
              ? where + " holds the built-in rules already."
              : "Wrote " + Figures.count(absent.files().size(), "file") + " to " + where + ".");
      page.command("  To check your edits:  ", command + " rules test " + where);
      page.command("  To judge by them:     ", command + " evaluate --rules " + where + " FILE");
    } catch (IOException e) {
      throw new Refusal(folder + ": " + Refusal.cause(e) + ".");
    }
    terminal.print(page.toString());
    return ExitStatus.DONE;
  }

  /** The files that the folder lacks; refuses if it holds one with other content. */
  private RuleFiles absent(RuleFiles builtIn) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new NotDirectoryException(folder.toString());
    }
    Map<String, String> absent = new TreeMap<>();
    List<String> complaints = new ArrayList<>();
    for (Map.Entry<String, String> file : builtIn.files().entrySet()) {
      Path path = folder.resolve(file.getKey());
      if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        absent.put(file.getKey(), file.getValue());
      } else if (!holds(path, file.getValue().getBytes(UTF_8))) {
        complaints.add(path + ": differs from the built-in file.");
      }
    }
    if (!complaints.isEmpty()) {
      complaints.add("Nothing was written, so as to keep your edits; choose another folder.");
      throw new Refusal(complaints);
    }
    return RuleFiles.of(absent);
  }

  private static boolean holds(Path file, byte[] content) throws IOException {
    return Files.isRegularFile(file)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }
}
