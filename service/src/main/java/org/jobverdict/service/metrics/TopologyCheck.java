package org.jobverdict.service.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.series.Topology;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.sources.ClusterSettings;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Reads the file that a cluster's setting {@code topology} names. */
public final class TopologyCheck implements SourceCheck {
  private static final String SECTION = "topology";
  private static final int MOST_BYTES = 16 << 20;

  @Override
  public List<Finding> run(Environment configuration) {
    return files(configuration).entrySet().stream()
        .map(each -> check(each.getKey(), each.getValue()))
        .toList();
  }

  /** By cluster. */
  static Map<String, String> files(Environment configuration) {
    return ClusterSettings.bind(configuration, SECTION, String.class);
  }

  /** Throws a {@link SettingException} that names the cause. */
  static Topology read(String cluster, String file) {
    String key = "jobverdict.clusters." + cluster + "." + SECTION;
    try (InputStream in = Files.newInputStream(Path.of(file.strip()))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException("it is larger than 16 MiB");
      }
      return Topology.parse(new String(bytes, UTF_8));
    } catch (NoSuchFileException e) {
      throw new SettingException(key, "there is no file " + file);
    } catch (IOException e) {
      throw new SettingException(key, file + " is not a file that this user may read");
    } catch (IllegalArgumentException e) {
      throw new SettingException(key, file + ": " + e.getMessage());
    }
  }

  private static Finding check(String cluster, String file) {
    try {
      read(cluster, file);
      return Finding.fine(cluster, SECTION, file + " lists switches with their nodes.");
    } catch (SettingException e) {
      return Finding.fault(
          cluster,
          SECTION,
          String.valueOf(e.getMessage()),
          "Name a copy of Slurm's topology.conf, or the saved output of scontrol show topology, in UTF-8.");
    }
  }
}
