package org.jobverdict.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The text of a rule set: its {@code *.drl} and {@code *.test.yaml} files.
 *
 * @param files by relative path, with {@code /} between folders
 */
public record RuleFiles(SortedMap<String, String> files) {

  static final String RULE_SUFFIX = ".drl";
  static final String TEST_SUFFIX = ".test.yaml";
  static final int MAX_FILE_BYTES = 256 * 1024;
  static final int MAX_FILES = 4000;

  private static final String CATALOGUE = "org/jobverdict/rules/catalogue/";
  private static final int MAX_NAME_LENGTH = 200;
  private static final Pattern NAME_PART = Pattern.compile("\\w(?:[\\w .+-]*[\\w+-])?");

  public RuleFiles {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
  }

  public static RuleFiles of(Map<String, String> files) {
    return new RuleFiles(new TreeMap<>(files));
  }

  /**
   * Checks a path from outside, so that it can be written under a folder and is read back from it.
   *
   * @throws IllegalArgumentException with a sentence that says what is wrong
   */
  public static void checkName(String path) {
    if (path.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A file's path has at most " + MAX_NAME_LENGTH + " characters.");
    }
    String[] parts = path.split("/", -1);
    for (int i = 0; i < parts.length; i++) {
      if (!NAME_PART.matcher(parts[i]).matches()) {
        throw new IllegalArgumentException(
            "A file's path is relative, as in site/wide.drl. Each part starts with a letter from A"
                + " to Z, a digit or _, and may go on with those, blanks and . + -");
      }
      if (wanted(parts[i]) != (i == parts.length - 1)) {
        throw new IllegalArgumentException(
            "A file's name ends in .drl or .test.yaml, and a folder's does not.");
      }
    }
  }

  /** The catalogue that ships with the product. */
  public static RuleFiles builtIn() {
    URL folder = RuleFiles.class.getClassLoader().getResource(CATALOGUE);
    if (folder == null) {
      throw new IllegalStateException("this build lacks the built-in rules");
    }
    try {
      if (folder.openConnection() instanceof JarURLConnection jar) {
        // A cached jar is shared with the class loader, and must not be closed.
        jar.setUseCaches(false);
        try (JarFile file = jar.getJarFile()) {
          return readJar(file);
        }
      }
      return read(Path.of(folder.toURI()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException | InvalidRulesException e) {
      throw new IllegalStateException("the built-in rules cannot be read", e);
    }
  }

  /**
   * Reads a folder and those below it, leaving out hidden files and folders.
   *
   * @throws NoSuchFileException if there is no such folder
   * @throws NotDirectoryException if it is a file
   * @throws InvalidRulesException if a file is too large or is not UTF-8, or there are too many
   */
  public static RuleFiles read(Path dir) throws IOException, InvalidRulesException {
    if (!Files.isDirectory(dir)) {
      throw Files.exists(dir)
          ? new NotDirectoryException(dir.toString())
          : new NoSuchFileException(dir.toString());
    }
    SortedMap<String, String> files = new TreeMap<>();
    List<RuleError> errors = new ArrayList<>();
    for (Path path : list(dir)) {
      String name = name(dir, path);
      try (InputStream in = Files.newInputStream(path)) {
        byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
        if (bytes.length > MAX_FILE_BYTES) {
          errors.add(tooLarge(name));
        } else {
          files.put(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        }
      } catch (CharacterCodingException e) {
        errors.add(new RuleError(name, 0, "this is not UTF-8 text. Save it as UTF-8."));
      }
    }
    if (!errors.isEmpty()) {
      throw new InvalidRulesException(errors);
    }
    return new RuleFiles(files);
  }

  /**
   * Writes the files under a folder, which is made if need be.
   *
   * @throws FileAlreadyExistsException before anything is written, if one of them is there already
   */
  public void writeTo(Path dir) throws IOException {
    Path root = dir.toAbsolutePath().normalize();
    for (String name : files.keySet()) {
      if (!root.resolve(name).normalize().startsWith(root)) {
        throw new IOException(name + " would lie outside " + dir);
      }
      if (Files.exists(dir.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(dir.resolve(name).toString());
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW);
    }
  }

  /** The {@code *.drl} files. */
  public SortedMap<String, String> rules() {
    return endingIn(RULE_SUFFIX);
  }

  /** The {@code *.test.yaml} files. */
  public SortedMap<String, String> tests() {
    return endingIn(TEST_SUFFIX);
  }

  static RuleError tooLarge(String name) {
    return new RuleError(
        name, 0, "the file is larger than " + MAX_FILE_BYTES / 1024 + " KiB. Split it.");
  }

  static RuleFiles readJar(JarFile jar) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (JarEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().startsWith(CATALOGUE) && wanted(entry.getName())) {
        try (InputStream in = jar.getInputStream(entry)) {
          files.put(
              entry.getName().substring(CATALOGUE.length()), new String(in.readAllBytes(), UTF_8));
        }
      }
    }
    return new RuleFiles(files);
  }

  private SortedMap<String, String> endingIn(String suffix) {
    SortedMap<String, String> some = new TreeMap<>(files);
    some.keySet().removeIf(name -> !name.endsWith(suffix));
    return some;
  }

  private static List<Path> list(Path dir) throws IOException, InvalidRulesException {
    try (Stream<Path> all = Files.walk(dir, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> paths =
          all.filter(path -> wanted(name(dir, path)) && !Files.isDirectory(path))
              .limit(MAX_FILES + 1)
              .toList();
      if (paths.size() > MAX_FILES) {
        throw new InvalidRulesException(
            List.of(new RuleError("", 0, "there are more than " + MAX_FILES + " rule files.")));
      }
      return paths;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static String name(Path dir, Path file) {
    return dir.relativize(file).toString().replace(dir.getFileSystem().getSeparator(), "/");
  }

  /** Hidden names are editors' lock files, macOS's resource forks and version control. */
  private static boolean wanted(String name) {
    return (name.endsWith(RULE_SUFFIX) || name.endsWith(TEST_SUFFIX))
        && !name.startsWith(".")
        && !name.contains("/.");
  }
}
