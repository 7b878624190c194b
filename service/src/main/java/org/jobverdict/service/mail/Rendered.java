package org.jobverdict.service.mail;

/**
 * A template filled with values.
 *
 * @param subject one line
 * @param html empty for a mail of plain text alone
 */
public record Rendered(String subject, String text, String html) {}
