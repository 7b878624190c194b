package org.jobverdict.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jobverdict.cli.remote.RemoteRules.Version;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.rules.RuleFiles;
import org.jspecify.annotations.Nullable;

/** A folder that holds a version of a service's rules, and a record of which. */
public final class Mirror {
  private static final String RECORD = ".jobverdict-base";
  private static final String SCRATCH = ".jobverdict-new";
  private static final int RECORD_BYTES = 200;
  private static final Pattern LINE =
      Pattern.compile("version (" + RemoteRules.VERSION + ") sha256 ([0-9a-f]{64})\\s*");

  private final Path folder;

  /** The digest tells a version from one of the same number on another service. */
  public record Base(String version, String digest) {
    public boolean isOf(RuleFiles files) {
      return digest.equals(digestOf(files));
    }
  }

  public Mirror(Path folder) {
    this.folder = folder;
  }

  /** The files that one has and the other lacks or has with other text, by name. */
  public static List<String> differing(RuleFiles one, RuleFiles other) {
    return Stream.concat(one.files().keySet().stream(), other.files().keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(one.files().get(name), other.files().get(name)))
        .sorted()
        .toList();
  }

  /** Null if the folder was never pulled to or published from. */
  public @Nullable Base base() {
    Path path = folder.resolve(RECORD);
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(path)) {
      Matcher line = LINE.matcher(new String(in.readNBytes(RECORD_BYTES), UTF_8));
      if (!line.matches()) {
        throw new Refusal(path + ": this is damaged. Restore it, or pull again with --force.");
      }
      return new Base(line.group(1), line.group(2));
    } catch (IOException e) {
      throw new Refusal(path + ": " + Refusal.cause(e) + ".");
    }
  }

  /** Makes the folder, which holds these files now, hold the version's. */
  public void replace(RuleFiles now, Version version) {
    List<String> names = differing(now, version.files());
    names.forEach(this::refuseLinks);
    // Deletions come first, for file systems on which two spellings are one name.
    names.stream()
        .filter(name -> !version.files().files().containsKey(name))
        .forEach(name -> write(name, null));
    version
        .files()
        .files()
        .forEach(
            (name, text) -> {
              if (!text.equals(now.files().get(name))) {
                write(name, text);
              }
            });
    recordBase(version);
  }

  public void recordBase(Version version) {
    write(RECORD, "version " + version.version() + " sha256 " + digestOf(version.files()) + "\n");
  }

  private void refuseLinks(String name) {
    Path path = folder;
    for (Path part : Path.of(name)) {
      path = path.resolve(part);
      if (Files.isSymbolicLink(path)) {
        throw new Refusal(
            path + ": this is a link, and pull does not write through one. Nothing was written.");
      }
    }
  }

  /** A file is replaced whole, so an interrupted pull can be run again. Null deletes it. */
  private void write(String name, @Nullable String text) {
    Path path = folder.resolve(name);
    Path scratch = path.resolveSibling(SCRATCH);
    try {
      if (text == null) {
        Files.delete(path);
        return;
      }
      Path parent = Objects.requireNonNull(path.toAbsolutePath().getParent());
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Files.deleteIfExists(scratch);
      Files.writeString(scratch, text, StandardOpenOption.CREATE_NEW);
      Files.move(scratch, path, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Refusal(path + ": " + Refusal.cause(e) + ".");
    }
  }

  private static String digestOf(RuleFiles files) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      files
          .files()
          .forEach((name, text) -> digest.update((name + '\0' + text + '\0').getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
