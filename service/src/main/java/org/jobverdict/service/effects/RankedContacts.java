package org.jobverdict.service.effects;

import java.util.Map;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.stats.ContactSource;
import org.jobverdict.service.stats.ContactSource.Contacts;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Counts the contacts for rankings. */
@Component
class RankedContacts implements ContactSource {
  private final DatabaseClient database;

  RankedContacts(DatabaseClient database) {
    this.database = database;
  }

  @Override
  public Mono<Map<String, Contacts>> on(String cluster) {
    return database
        .sql(
            """
            select user_name, count(*) filter (where kind <> 'consultation') as mails, max(happened) as last
            from contact where cluster = :cluster group by user_name
            """)
        .bind("cluster", cluster)
        .map(
            row ->
                Map.entry(
                    Cells.text(row, "user_name"),
                    new Contacts(Cells.whole(row, "mails"), Cells.time(row, "last"))))
        .all()
        .collectMap(Map.Entry::getKey, Map.Entry::getValue);
  }
}
