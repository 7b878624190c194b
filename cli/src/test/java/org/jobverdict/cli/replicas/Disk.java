package org.jobverdict.cli.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A tmpfs that can be filled to its last byte. It is mounted in a user namespace, so it needs no
 * privilege, and goes with the last process that is inside.
 */
final class Disk implements AutoCloseable {
  private static final String SIZE = "4g";
  private static final String MOUNT = "mount -t tmpfs -o size=" + SIZE + " disk ";

  private final Path path;
  private final Process holder;

  Disk(Path path) throws IOException, InterruptedException {
    Programs.require(
        "command -v nsenter && unshare -Urm sh -c '" + MOUNT + "/tmp && unshare -U true'",
        "a tmpfs cannot be mounted in a user namespace");
    this.path = Files.createDirectory(path);
    String script = MOUNT + "\"$0\" && echo mounted && read end";
    holder =
        new ProcessBuilder("unshare", "-Urm", "sh", "-c", script, path.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(holder.inputReader().readLine()).isEqualTo("mounted");
  }

  /** It has contents only for a command that runs {@link #inside}. */
  Path path() {
    return path;
  }

  List<String> inside(String... command) {
    return Stream.concat(
            Stream.of("nsenter", "-t", "" + holder.pid(), "-U", "-m", "--preserve-credentials"),
            Stream.of(command))
        .toList();
  }

  /** It is shrunk first, so that the filler takes little time and memory. */
  void fill() throws IOException, InterruptedException {
    shell(
        """
        used=$(df -k --output=used "$0" | tail -n 1)
        mount -o remount,size=$((used + 16384))k --options-mode=ignore "$0" &&
          ! cat /dev/zero >"$0/filler"
        """);
  }

  void free() throws IOException, InterruptedException {
    shell("rm \"$0/filler\" && mount -o remount,size=" + SIZE + " --options-mode=ignore \"$0\"");
  }

  private void shell(String script) throws IOException, InterruptedException {
    Programs.run(inside("sh", "-c", script, path.toString()));
  }

  @Override
  public void close() {
    holder.destroyForcibly().onExit().join();
  }
}
