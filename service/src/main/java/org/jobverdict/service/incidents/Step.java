package org.jobverdict.service.incidents;

import java.util.Locale;
import org.jobverdict.service.web.Refusal;

/** What a person can do to a stored incident. */
enum Step {
  EDIT,
  CLOSE,
  CONFIRM,
  DISMISS,
  DELETE;

  /** As its history and the audit log spell it. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Fails with 409 if the incident cannot take this step. */
  String statusAfter(Incident incident) {
    if (this == DISMISS && incident.rule() == null) {
      throw Refusal.conflict(
          "Incident " + incident.id() + " was not suggested by a rule; DELETE removes it.");
    }
    return switch (this) {
      case EDIT, CLOSE -> incident.status();
      case CONFIRM -> Incident.CONFIRMED;
      case DISMISS -> Incident.DISMISSED;
      case DELETE -> Incident.DELETED;
    };
  }
}
