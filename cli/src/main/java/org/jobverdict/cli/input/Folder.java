package org.jobverdict.cli.input;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Lists what is under a folder, in order of name, less whatever is hidden. */
final class Folder extends SimpleFileVisitor<Path> {
  private final Path root;
  private final BiConsumer<Path, IOException> failures;
  private final List<Path> files = new ArrayList<>();

  private Folder(Path root, BiConsumer<Path, IOException> failures) {
    this.root = root;
    this.failures = failures;
  }

  static List<Path> files(Path root, BiConsumer<Path, IOException> failures) throws IOException {
    Folder folder = new Folder(root, failures);
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, folder);
    Collections.sort(folder.files);
    return folder.files;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    return hidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    // Opening a pipe or a device that happens to lie here could wait for ever.
    if (!hidden(file) && !attributes.isOther()) {
      files.add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    if (!hidden(file)) {
      failures.accept(file, failure);
    }
    return FileVisitResult.CONTINUE;
  }

  private boolean hidden(Path path) {
    return !path.equals(root) && path.getFileName().toString().startsWith(".");
  }
}
