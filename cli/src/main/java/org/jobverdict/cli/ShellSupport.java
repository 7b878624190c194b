package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the man page and the completion for bash under a folder. The build runs it. */
public final class ShellSupport {
  private ShellSupport() {}

  /** The argument is the folder, which stands for /usr/share. */
  public static void main(String[] args) throws IOException {
    CommandLine commands = new CommandLine(new JobverdictCommand());
    Path share = Path.of(args[0]);
    Files.writeString(
        Files.createDirectories(share.resolve("bash-completion/completions")).resolve("jobverdict"),
        completion(commands));
    Path page = Files.createDirectories(share.resolve("man/man1")).resolve("jobverdict.1.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(page))) {
      out.write(ManPage.of(commands, JobverdictCommand.version()).getBytes(UTF_8));
    }
  }

  /** picocli would offer an enum's values in capitals, and its script is read, never run. */
  static String completion(CommandLine commands) {
    return Pattern.compile("(?m)^ *local \\w+_args=\\(.*\\)")
        .matcher(AutoComplete.bash("jobverdict", commands).replaceFirst("#!.*\n", ""))
        .replaceAll(
            line -> {
              String[] sides = line.group().split("=", 2);
              return Matcher.quoteReplacement(sides[0] + "=" + sides[1].toLowerCase(Locale.ROOT));
            });
  }
}
