package org.jobverdict.service.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.rules.verdict.Csv;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Lists of flat records, whose CSV has a column for each component. */
public final class RecordListings {
  private RecordListings() {}

  public static <T extends Record> Listing<T> of(JsonMapper json, Class<T> type) {
    List<String> names = columns(type);
    return new Listing<>(
        json::writeValueAsString,
        String.join(",", names),
        item -> {
          JsonNode fields = json.valueToTree(item);
          return Csv.line(
              names.stream().<@Nullable Object>map(name -> cell(fields.path(name))).toList());
        });
  }

  /** The names of its fields in JSON, where an unwrapped record stands for its own. */
  public static List<String> columns(Class<?> type) {
    return Arrays.stream(type.getRecordComponents())
        .flatMap(
            part ->
                part.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                    ? columns(part.getType()).stream()
                    : Stream.of(part.getName()))
        .toList();
  }

  private static String cell(JsonNode value) {
    if (value.isString()) {
      return value.asString();
    }
    return value.isNull() || value.isMissingNode() ? "" : value.toString();
  }
}
