package org.jobverdict.service.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A password or token, which no message shows. {@link StrictBinder} binds a component {@code Secret
 * x} from the setting {@code x} or from the file that {@code x-file} names. Thread-safe.
 */
public final class Secret {
  private static final int MAX_BYTES = 64 * 1024;

  private final @Nullable Path file;
  private volatile String value;

  private Secret(String value, @Nullable Path file) {
    this.value = value;
    this.file = file;
  }

  public static Secret of(String value) {
    return new Secret(value.strip(), null);
  }

  /**
   * From the settings {@code key} and {@code key-file}; null if both are blank.
   *
   * @throws SettingException if both are given, or the file cannot be used
   */
  public static @Nullable Secret of(String key, @Nullable String value, @Nullable String file) {
    Secret given = value == null || value.isBlank() ? null : of(value);
    if (file == null || file.isBlank()) {
      return given;
    }
    if (given != null) {
      throw new SettingException(key, "give it or " + key + "-file, not both");
    }
    try {
      Path path = Path.of(file.strip());
      return new Secret(read(path), path);
    } catch (IOException | InvalidPathException e) {
      // The name is left out, since it may be the secret itself, put under the wrong key.
      throw new SettingException(
          key + "-file", "it must name a readable file of up to 64 KiB that holds the secret");
    }
  }

  private static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new IOException("not a small file");
    }
    String text = Files.readString(file).replace("\uFEFF", "").strip();
    if (text.isEmpty()) {
      throw new IOException("empty");
    }
    return text;
  }

  /**
   * A file is read anew each time, so that a token can be renewed without a restart. While it is
   * missing or empty, as in the middle of a renewal, the last value stands.
   */
  public String reveal() {
    if (file != null) {
      try {
        value = read(file);
      } catch (IOException beingRenewed) {
        return value;
      }
    }
    return value;
  }

  @Override
  public String toString() {
    return "[secret]";
  }
}
