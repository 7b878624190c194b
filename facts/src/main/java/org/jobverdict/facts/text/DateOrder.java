package org.jobverdict.facts.text;

/** Whether the day or the month comes first in a date such as 04/05/2026. */
public enum DateOrder {
  DMY,
  MDY
}
