package org.jobverdict.service.authoring;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** A request for a draft: whole files to put in place, and files to delete. */
@Schema(name = "RuleSetEdit")
record Edit(
    @Schema(requiredMode = REQUIRED) @Nullable String base,
    @Nullable String message,
    @Nullable Map<String, @Nullable String> put,
    @Nullable List<@Nullable String> delete) {

  private static final int MAX_FILES = 4000;
  private static final int MAX_CHARACTERS = 8 << 20;

  RuleFiles applyTo(RuleFiles before) {
    Map<String, String> files = new TreeMap<>(before.files());
    List<RuleError> errors = new ArrayList<>();
    for (String path : delete == null ? List.<String>of() : delete) {
      String name = String.valueOf(path);
      if (files.remove(name) == null && !before.files().containsKey(name)) {
        errors.add(
            new RuleError(
                name,
                0,
                "there is no such file to delete." + Spelling.suggestion(name, files.keySet())));
      }
    }
    if (put != null) {
      put.forEach((path, text) -> put(files, path, text, errors));
    }
    if (files.size() > MAX_FILES
        || files.values().stream().mapToLong(String::length).sum() > MAX_CHARACTERS) {
      errors.add(new RuleError("", 0, "a version may have 4000 files, of 8 MiB together."));
    }
    if (!errors.isEmpty()) {
      throw Refusal.unprocessable(errors.get(0).toString()).with("errors", errors);
    }
    return RuleFiles.of(files);
  }

  private static void put(
      Map<String, String> files, String path, @Nullable String text, List<RuleError> errors) {
    try {
      RuleFiles.checkName(path);
    } catch (IllegalArgumentException e) {
      errors.add(new RuleError(path, 0, String.valueOf(e.getMessage())));
      return;
    }
    if (text == null) {
      errors.add(
          new RuleError(path, 0, "its text is null; to remove a file, name it under \"delete\"."));
    } else if (text.codePoints()
        .anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      // The database would keep another text than the one that was checked.
      errors.add(new RuleError(path, 0, "it holds a NUL or half of a character."));
    } else {
      files.put(path, text);
    }
  }
}
