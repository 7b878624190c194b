package org.jobverdict.service.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record of settings, which becomes a bean before anything else starts. Its constructor may
 * throw an IllegalArgumentException, whose message should begin with the setting's last name.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Section {
  /** What the keys begin with. Several records may share it. */
  String value();
}
