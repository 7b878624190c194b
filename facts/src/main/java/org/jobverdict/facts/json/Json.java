package org.jobverdict.facts.json;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The one JSON parser of the readers, with its limits. Loaded only if an input needs it. */
public final class Json {
  /** Slurm's deepest output has 9 levels. */
  static final int MAX_DEPTH = 32;

  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  // Python writes NaN for a missing figure.
                  .enable(
                      JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                      JsonReadFeature.ALLOW_TRAILING_COMMA)
                  .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                  .build())
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}

  /** The parser's complaint, without its references to Jackson's own settings. */
  public static String complaint(JacksonException failure) {
    String message = String.valueOf(failure.getOriginalMessage());
    if (failure.getCause() instanceof Allowance.Exceeded) {
      return message;
    }
    if (failure instanceof UnexpectedEndOfInputException || message.contains("end-of-input")) {
      return "the JSON is cut off";
    }
    if (failure instanceof StreamConstraintsException && message.contains("nesting")) {
      return "the JSON is nested deeper than the limit of " + MAX_DEPTH + " levels";
    }
    return "not valid JSON: "
        + message.replaceFirst("(?s): (?:was expecting|expected|maybe|enable).*| \\([^()]*`.*", "");
  }
}
