package org.jobverdict.service.database;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.springframework.util.FileSystemUtils;
import org.tukaani.xz.XZInputStream;

/**
 * PostgreSQL's programs, unpacked into the data folder.
 *
 * <p>The library supplies them but does not run them. Its runner stops the server from a shutdown
 * hook of its own, under requests that are still in flight; hands paths to a shell; and never
 * finishes an unpacking that was interrupted.
 */
final class Programs {
  /** PostgreSQL reads the files of no other major version. */
  static final String MAJOR = "18";

  private static final String PREFIX = "programs-";

  private final DataFolder folder;
  private final Path home;

  private Programs(DataFolder folder, Path home) {
    this.folder = folder;
    this.home = home;
  }

  static Programs unpack(DataFolder folder) throws IOException {
    byte[] archive = archive();
    CRC32 checksum = new CRC32();
    checksum.update(archive);
    Path home = folder.path().resolve(PREFIX + Long.toHexString(checksum.getValue()));
    if (!Files.exists(home)) {
      try (DirectoryStream<Path> older = Files.newDirectoryStream(folder.path(), PREFIX + "*")) {
        for (Path programs : older) {
          FileSystemUtils.deleteRecursively(programs);
        }
      }
      Path draft = folder.draft();
      extract(archive, draft);
      folder.publish(draft, home);
    }
    return new Programs(folder, home);
  }

  private static byte[] archive() throws IOException {
    String system = System.getProperty("os.name").replace("Mac OS X", "Darwin");
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    try (InputStream in = DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, processor)) {
      return in.readAllBytes();
    } catch (IllegalStateException e) {
      throw new UnusableDatabaseException(
          "There is no embedded PostgreSQL for %s on %s; set JOBVERDICT_DATABASE_URL."
              .formatted(system, processor),
          e);
    }
  }

  private static void extract(byte[] archive, Path target) throws IOException {
    try (var tar =
        new TarArchiveInputStream(new XZInputStream(new ByteArrayInputStream(archive)))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path file = entry.resolveIn(target);
        Files.createDirectories(entry.isDirectory() ? file : requireNonNull(file.getParent()));
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
        } else if (entry.isFile()) {
          Files.copy(tar, file);
          if (file.startsWith(target.resolve("bin"))) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
          }
        }
      }
    }
  }

  /** Starts a program in the data folder, with its output appended to the log. */
  Process start(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (Files.isExecutable(Path.of("/usr/bin/setsid"))) {
      // Ctrl-C must reach the service alone, which stops the database last.
      command.add("/usr/bin/setsid");
    }
    if (new UnixSystem().getUid() == 0) {
      // PostgreSQL refuses to run as root. In a user namespace it is nobody, yet keeps its files.
      command.addAll(List.of("unshare", "-U"));
    }
    command.add(home.resolve("bin").resolve(program).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.path().toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.log().toFile()));
    builder.environment().keySet().retainAll(Set.of("PATH"));
    return builder.start();
  }

  /**
   * The live processes that run a program from this folder, which only its lock's holder starts.
   */
  static List<ProcessHandle> running(DataFolder folder) {
    String ours = folder.path().resolve(PREFIX).toString();
    try (Stream<ProcessHandle> all = ProcessHandle.allProcesses()) {
      return all.filter(process -> process.info().command().orElse("").startsWith(ours)).toList();
    }
  }
}
