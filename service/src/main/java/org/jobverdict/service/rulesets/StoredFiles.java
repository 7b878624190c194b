package org.jobverdict.service.rulesets;

import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The texts of rule files, each stored once. A set of them is a JSON object of hashes by path. */
@Component
class StoredFiles {
  private final DatabaseClient database;
  private final JsonMapper json;

  StoredFiles(DatabaseClient database, JsonMapper json) {
    this.database = database;
    this.json = json;
  }

  /** Stores the texts that are new, and gives the set. */
  Mono<String> save(RuleFiles files) {
    Map<String, String> hashes = new TreeMap<>();
    // In the order of their hashes, so that two writers cannot wait for each other.
    Map<String, String> texts = new TreeMap<>();
    files
        .files()
        .forEach(
            (path, text) -> {
              String hash = DigestUtils.sha256Hex(text);
              hashes.put(path, hash);
              texts.put(hash, text);
            });
    return database
        .sql(
            "insert into rule_file select * from unnest(cast(:hashes as text[]), cast(:texts as text[])) on conflict do nothing")
        .bind("hashes", texts.keySet().toArray(String[]::new))
        .bind("texts", texts.values().toArray(String[]::new))
        .then()
        .thenReturn(json.writeValueAsString(hashes));
  }

  Mono<RuleFiles> load(String set) {
    return database
        .sql(
            "select key, text from jsonb_each_text(cast(:set as jsonb)) join rule_file on hash = value")
        .bind("set", set)
        .map(row -> Map.entry(Cells.of(row, 0, String.class), Cells.of(row, 1, String.class)))
        .all()
        .collectMap(Map.Entry::getKey, Map.Entry::getValue)
        .map(RuleFiles::of);
  }
}
