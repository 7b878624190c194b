package org.jobverdict.service.mail;

import static org.jobverdict.service.settings.Requirements.require;
import static org.jobverdict.service.settings.Requirements.requireTimeout;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.service.settings.PublicUrl;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** docs/mail.md says what each setting means. */
@Section(MailSettings.PREFIX)
record MailSettings(
    @Nullable Server smtp,
    @Nullable String from,
    @Nullable String replyTo,
    @DefaultValue List<String> admins,
    @DefaultValue("mail") String addressAttribute,
    @Nullable Ldap ldap,
    @Nullable String addressPattern,
    @Nullable Hook webhook,
    @DefaultValue("/clusters/{cluster}/jobs/{id}?submit={submit}") String jobLink,
    @DefaultValue("30s") Duration retry,
    @DefaultValue("10m") Duration retryMax,
    @DefaultValue("5d") Duration giveUpAfter) {

  static final String PREFIX = "jobverdict.mail";

  private static final String LOOPBACK = "(localhost|127(\\.\\d+){3}|\\[?::1]?)";

  /** No quotes, lists or routing by % and !, so that a user's name cannot choose the domain. */
  private static final Pattern ADDRESS =
      Pattern.compile("[\\w+'=$#&-]+(\\.[\\w+'=$#&-]+)*@\\p{Alnum}[\\w-]*(\\.[\\w-]+)*");

  private static final int MAX_ADDRESS = 254;

  enum Security {
    STARTTLS,
    TLS,
    NONE
  }

  record Server(
      @DefaultValue("") String host,
      @Nullable Integer port,
      @DefaultValue("starttls") Security security,
      @Nullable String user,
      @Nullable Secret password,
      @Nullable String caFile,
      @Nullable String helo,
      @DefaultValue("30s") Duration timeout) {
    Server {
      require(
          host.matches("[\\w.-]+|[\\p{XDigit}]*:[\\p{XDigit}:.]*:[\\p{XDigit}.]*"),
          "host must be a name such as smtp.example.org; port is a setting beside it");
      require(port == null || (port >= 1 && port <= 65_535), "port must be from 1 to 65535");
      require((user == null) == (password == null), "user and password go together");
      require(
          password == null || security != Security.NONE || host.matches(LOOPBACK),
          "a password goes to another host only with the security starttls or tls");
      require(helo == null || helo.matches("[\\w.-]+"), "helo must be a host name");
      requireTimeout(timeout);
    }

    int portOrUsual() {
      return port != null
          ? port
          : switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
          };
    }
  }

  record Ldap(
      @DefaultValue("") String url,
      @DefaultValue("") String base,
      @DefaultValue("(uid={user})") String filter,
      @DefaultValue("mail") String attribute,
      @Nullable String user,
      @Nullable Secret password,
      @DefaultValue("10s") Duration timeout) {
    Ldap {
      require(
          url.matches("ldaps?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?/?"),
          "url must look like ldaps://ldap.example.org");
      require(base.contains("="), "base must be a name such as ou=people,dc=example,dc=org");
      require(
          filter.matches("\\(([^{}]*\\{user})+[^{}]*\\)"), "filter must look like (uid={user})");
      require((user == null) == (password == null), "user and password go together");
      require(
          password == null || url.matches("ldaps:.*|ldap://" + LOOPBACK + "(:\\d+)?/?"),
          "a password goes to another host only over ldaps://");
      requireTimeout(timeout);
    }
  }

  /** The URL is a secret, since those of chat services hold their key. */
  record Hook(@Nullable Secret url, @Nullable Secret token, @DefaultValue("10s") Duration timeout) {
    Hook {
      require(
          url != null && PublicUrl.isWebAddress(url.reveal()),
          "url must be an http:// or https:// address");
      requireTimeout(timeout);
    }
  }

  MailSettings {
    admins = admins.stream().map(String::strip).toList();
    require(smtp == null || from != null, "from is needed with smtp");
    require(
        from == null || Smtp.mailbox(from) != null,
        "from must look like hpc@example.org or HPC Support <hpc@example.org>");
    require(replyTo == null || Smtp.mailbox(replyTo) != null, "reply-to must be an address");
    require(
        admins.stream().allMatch(MailSettings::isAddress),
        "admins must be a list of addresses such as hpc@example.org");
    require(
        addressPattern == null
            || (addressPattern.matches("[^@]*\\{user}[^@]*@[^{]+")
                && isAddress(addressPattern.replace("{user}", "u"))),
        "address-pattern must look like {user}@example.org");
    require(
        PublicUrl.isWebAddress(
            (jobLink.startsWith("/") ? "http://host" : "")
                + jobLink.replaceAll("\\{(cluster|id|submit)}", "x")),
        "job-link must be an address or a path, with no placeholders but {cluster}, {id} and {submit}");
    require(
        retry.toMillis() >= 10 && retry.compareTo(retryMax) <= 0 && retryMax.toDays() < 1,
        "retry must be from 10ms to retry-max, and retry-max under 1d");
    require(
        giveUpAfter.toSeconds() >= 1 && giveUpAfter.toDays() <= 365,
        "give-up-after must be from 1s to 365d");
  }

  static boolean isAddress(String text) {
    return text.length() <= MAX_ADDRESS && ADDRESS.matcher(text).matches();
  }

  /** The wait after that many tries: it doubles, up to a limit. */
  Duration pauseAfter(int tries) {
    Duration pause = retry.multipliedBy(1L << Math.min(Math.max(tries - 1, 0), 30));
    return pause.compareTo(retryMax) < 0 ? pause : retryMax;
  }
}
