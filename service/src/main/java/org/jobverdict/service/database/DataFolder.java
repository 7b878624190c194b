package org.jobverdict.service.database;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** The embedded server's private folder within the data directory, locked while this is open. */
final class DataFolder implements AutoCloseable {
  private static final String NAME = "embedded-postgres";

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** A data directory that exists keeps its permissions, since it may serve other ends too. */
  static DataFolder lock(Path dataDir) throws IOException {
    // initdb hands its own path to a shell.
    if (dataDir.toString().chars().anyMatch(c -> "\"$`\\\n\r".indexOf(c) >= 0)) {
      throw new IOException("its path has a double quote, backquote, backslash, $ or line break");
    }
    requireOwn(dataDir.resolve(NAME));
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    if (!Files.isDirectory(dataDir)) {
      Files.createDirectories(dataDir, PosixFilePermissions.asFileAttribute(ownerOnly));
    }
    Path path =
        Files.createDirectories(
                dataDir.toRealPath().resolve(NAME), PosixFilePermissions.asFileAttribute(ownerOnly))
            .toRealPath();
    FileChannel lock =
        FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new UnusableDatabaseException(
            "Another jobverdict is using " + dataDir + "; stop it, or choose another --data-dir.");
      }
      Files.setPosixFilePermissions(path, ownerOnly);
      return new DataFolder(path, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The folder if a process has locked it, only to be read and with nothing to close. */
  static @Nullable DataFolder inUse(Path dataDir) throws IOException {
    Path path = dataDir.resolve(NAME);
    try (FileChannel lock = FileChannel.open(path.resolve("lock"))) {
      return isHeld(lock) ? new DataFolder(path, lock) : null;
    } catch (NoSuchFileException e) {
      return null;
    } catch (AccessDeniedException e) {
      requireOwn(path);
      requireOwn(dataDir);
      throw e;
    }
  }

  private static boolean isHeld(FileChannel lock) throws IOException {
    try {
      return lock.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (OverlappingFileLockException byThisProcess) {
      return true;
    }
  }

  static boolean hasDatabase(Path dataDir) {
    return Files.exists(dataDir.resolve(NAME).resolve("data"));
  }

  /** What root made in another user's folder would be closed to that user's service. */
  static void requireOwn(Path folder) throws IOException {
    if (Files.exists(folder)
        && ((Number) Files.getAttribute(folder, "unix:uid")).intValue()
            != (int) new UnixSystem().getUid()) {
      throw new UnusableDatabaseException(
          "%1$s belongs to the user %2$s; run this command with sudo -u %2$s."
              .formatted(folder, Files.getOwner(folder).getName()));
    }
  }

  Path path() {
    return path;
  }

  Path data() {
    return path.resolve("data");
  }

  /** Its first line is the server's process id, and its fourth the port. */
  Path pidFile() {
    return data().resolve("postmaster.pid");
  }

  Path passwordFile() {
    return path.resolve("password");
  }

  Path log() {
    return path.resolve("postgres.log");
  }

  /** An empty place in which to build something that {@link #publish} then moves in one step. */
  Path draft() throws IOException {
    Path draft = path.resolve("unfinished");
    FileSystemUtils.deleteRecursively(draft);
    return draft;
  }

  void publish(Path draft, Path target) throws IOException {
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel folder = FileChannel.open(path)) {
      folder.force(true);
    }
  }

  void writeNewPassword() throws IOException {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    Path draft =
        Files.createFile(
            draft(),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.writeString(
        draft,
        HexFormat.of().formatHex(random) + "\n",
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
    publish(draft, passwordFile());
  }

  String password() throws IOException {
    if (!Files.exists(passwordFile())) {
      throw new UnusableDatabaseException(
          "The database's password file "
              + passwordFile()
              + " is gone; put it back, or restore a backup into a new data directory.");
    }
    return Files.readString(passwordFile()).strip();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
