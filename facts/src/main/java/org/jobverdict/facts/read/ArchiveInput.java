package org.jobverdict.facts.read;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jobverdict.facts.cockpit.Archive;
import org.jobverdict.facts.cockpit.Document;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** Finds the files of a ClusterCockpit archive: in a tar, or beside the one that was given. */
final class ArchiveInput {
  private static final Pattern NO_JOB = Pattern.compile("(?:.*/)?(?:\\.[^/]*|version\\.txt)");

  private final ReadOptions options;
  private final JobTable table;
  private @Nullable Archive onDisk;
  private @Nullable Path lastMeta;

  ArchiveInput(ReadOptions options, JobTable table) {
    this.options = options;
    this.table = table;
  }

  /** Whether it is the file in which an archive notes its version. */
  static boolean isVersion(@Nullable Path file, Head head) {
    return file != null && file.endsWith("version.txt") && head.text().matches("\\d+\\s*");
  }

  /** One file of an archive, with those that belong to it if it lies on a disk. */
  void read(Document document, InputStream in, @Nullable Path file, Problems problems)
      throws IOException, UnreadableInputException {
    if (file == null) {
      if (document != Document.META) {
        throw new UnreadableInputException(
            "is a ClusterCockpit file that names no job; give a tar of the job's folder or archive.");
      }
      Archive archive = new Archive(options, table, problems);
      archive.read(document, "", in, problems);
      archive.finish();
    } else if (document != Document.CLUSTER) {
      readJob(document, in, file, problems);
    }
  }

  /** Both files of a job are met in a folder, one after the other, and the first reads both. */
  private void readJob(Document document, InputStream in, Path file, Problems problems)
      throws IOException {
    Document other = document == Document.META ? Document.DATA : Document.META;
    Path sibling = sibling(file, other);
    Path meta = document == Document.META ? file : sibling;
    if (meta != null && meta.equals(lastMeta)) {
      return;
    }
    lastMeta = meta;
    if (onDisk == null) {
      onDisk = new Archive(options, table, problems);
    }
    Archive archive = onDisk;
    Path cluster = file.toAbsolutePath().resolve("../".repeat(Archive.DEPTH + 1) + "cluster.json");
    try {
      if (!archive.knows(name(cluster)) && Files.isRegularFile(cluster.normalize())) {
        readFile(archive, Document.CLUSTER, cluster.normalize(), problems);
      }
      archive.read(document, name(file), in, problems);
      if (sibling != null) {
        readFile(archive, other, sibling, problems);
      }
    } finally {
      archive.finish();
    }
  }

  private static String name(Path file) {
    return file.toAbsolutePath().normalize().toString();
  }

  private static @Nullable Path sibling(Path file, Document wanted) {
    String name = Archive.sibling(file.getFileName().toString(), wanted);
    for (Path path : List.of(file.resolveSibling(name + ".gz"), file.resolveSibling(name))) {
      if (!path.equals(file) && Files.isRegularFile(path)) {
        return path;
      }
    }
    return null;
  }

  private static void readFile(Archive archive, Document document, Path file, Problems of)
      throws IOException {
    Problems problems = new Problems(file.toString(), of.listener());
    if (!Files.isReadable(file)) {
      problems.error(0, "permission denied.");
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      archive.read(document, name(file), JobReader.unpacked(in), problems);
    } catch (EOFException | ZipException e) {
      problems.error(0, Archive.DAMAGED_GZIP);
    }
  }

  /** The watcher hears of the bytes of each file that is packed within the tar. */
  void readTar(InputStream in, Problems problems, LongConsumer watcher)
      throws IOException, UnreadableInputException {
    Archive archive = new Archive(options, table, problems);
    Source source = new Source(in);
    boolean any = false;
    boolean broken = false;
    try {
      TarArchiveInputStream tar = new TarArchiveInputStream(source);
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile() && !NO_JOB.matcher(entry.getName()).matches()) {
          any |= readEntry(archive, entry.getName(), tar, problems, watcher);
        }
      }
      // Only the end of a gzip stream shows that it is whole.
      source.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      broken = true;
    }
    archive.finish();
    if (source.failure != null) {
      throw source.failure;
    }
    if (broken) {
      problems.error(0, "the tar is cut off or damaged; the jobs before that point were read");
    } else if (!any) {
      throw UnreadableInputException.found("is a tar without a ClusterCockpit job");
    }
  }

  private static boolean readEntry(
      Archive archive, String name, InputStream tar, Problems whole, LongConsumer watcher)
      throws IOException {
    Problems problems =
        new Problems(
            whole.source(),
            found ->
                whole
                    .listener()
                    .accept(
                        new ReadProblem(
                            found.source(),
                            0,
                            found.severity(),
                            new ReadProblem(name, found.line(), found.severity(), found.message())
                                .toString())));
    try {
      BufferedInputStream in = new BufferedInputStream(tar);
      if (Head.gzipped(in)) {
        in = JobReader.counted(JobReader.unpacked(in), watcher);
      }
      Document document = Document.of(Head.start(in));
      if (document == null && name.matches(".*/(?:meta|data)\\.json(?:\\.gz)?")) {
        // Only a file that is broken from its start hides what it is.
        document = name.contains("/meta.json") ? Document.META : Document.DATA;
      }
      if (document == null) {
        problems.warning(0, "is not a file of a ClusterCockpit archive. Skipped.");
      } else {
        archive.read(document, name, in, problems);
      }
      return document != null && document != Document.CLUSTER;
    } catch (EOFException | ZipException e) {
      problems.error(0, Archive.DAMAGED_GZIP);
      return true;
    }
  }

  /** Tells a failure of the input, such as a client that went away, from a fault in the tar. */
  private static final class Source extends FilterInputStream {
    @Nullable IOException failure;

    Source(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        return super.read(bytes, offset, length);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }

    /** By reading, so that every byte is counted and a pipe is not asked to seek. */
    @Override
    public long skip(long count) throws IOException {
      return readNBytes((int) Math.min(count, 1 << 13)).length;
    }
  }
}
