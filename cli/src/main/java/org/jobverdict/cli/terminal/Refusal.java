package org.jobverdict.cli.terminal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Objects;

/** Nothing could be done. The command prints these lines and ends with status 2. */
public final class Refusal extends RuntimeException {
  private final List<String> lines;

  public Refusal(String sentence) {
    this(List.of(sentence));
  }

  /** With no lines where the reasons have been printed already. */
  public Refusal(List<String> lines) {
    super(String.join("\n", lines));
    this.lines = List.copyOf(lines);
  }

  public List<String> lines() {
    return lines;
  }

  /** What went wrong with a file, without its name. */
  public static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NotDirectoryException) {
      return "this is a file, and a folder was expected";
    }
    if (failure instanceof FileSystemLoopException) {
      return "this link leads back to a folder above it";
    }
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, "it cannot be used");
  }
}
