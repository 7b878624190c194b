package org.jobverdict.console.signin;

import java.time.Clock;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.RejectedExecutionException;
import javax.naming.directory.SearchControls;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Logins;
import org.jobverdict.service.access.Throttle;
import org.jobverdict.service.web.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.ldap.NamingException;
import org.springframework.ldap.core.DirContextOperations;
import org.springframework.ldap.core.support.LdapContextSource;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.ldap.SpringSecurityLdapTemplate;
import org.springframework.security.ldap.authentication.BindAuthenticator;
import org.springframework.security.ldap.search.FilterBasedLdapUserSearch;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Checks a password against the local login of that name or, if there is none, against LDAP. */
@Component
final class Passwords implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Passwords.class);

  /** LDAP ignores blanks and folds Unicode, which would give one name endless fresh guesses. */
  private static final String LDAP_NAME = "[\\w.@$+-]{1,200}";

  private final Logins logins;
  private final SignInSettings settings;
  private final Throttle throttle;
  private final Scheduler binding = Schedulers.newBoundedElastic(4, 25, "ldap", 60, true);

  Passwords(Logins logins, SignInSettings settings, Clock clock) {
    this.logins = logins;
    this.settings = settings;
    throttle = new Throttle(5, clock, "Too many wrong passwords came for this login; wait.");
  }

  /** Empty for a wrong name or password. */
  Mono<Caller> check(String name, String password, String address) {
    SignInSettings.Ldap ldap = settings.ldap();
    if (ldap == null || !name.matches(LDAP_NAME)) {
      return logins.authenticate(name, password, address);
    }
    return logins
        .exists(name)
        .flatMap(
            local ->
                local
                    ? logins.authenticate(name, password, address)
                    : inDirectory(ldap, name, password, address));
  }

  private Mono<Caller> inDirectory(
      SignInSettings.Ldap ldap, String name, String password, String address) {
    String key = address + " " + name.toLowerCase(Locale.ROOT);
    return Mono.fromCallable(
            () -> {
              throttle.check(key);
              Optional<Caller> caller = bind(ldap, name, password);
              if (caller.isEmpty()) {
                throttle.wrong(key);
              }
              return caller;
            })
        .subscribeOn(binding)
        .publishOn(Schedulers.parallel())
        .flatMap(Mono::justOrEmpty)
        .onErrorMap(
            RejectedExecutionException.class,
            e -> Refusal.busy("Too many passwords are waiting to be checked; try again shortly."))
        .onErrorMap(
            e ->
                e instanceof NamingException || e instanceof IncorrectResultSizeDataAccessException,
            e -> unusable(ldap, ExceptionUtils.getRootCauseMessage(e)));
  }

  private Optional<Caller> bind(SignInSettings.Ldap ldap, String typed, String password) {
    // LDAP takes a bind without a password as anonymous, and lets it succeed.
    if (password.isEmpty()) {
      return Optional.empty();
    }
    LdapContextSource source = connection(ldap);
    BindAuthenticator authenticator = new BindAuthenticator(source);
    authenticator.setUserSearch(
        new FilterBasedLdapUserSearch(ldap.base(), ldap.filter().replace("{user}", "{0}"), source));
    DirContextOperations entry;
    try {
      entry =
          authenticator.authenticate(
              UsernamePasswordAuthenticationToken.unauthenticated(typed, password));
    } catch (BadCredentialsException | UsernameNotFoundException wrong) {
      return Optional.empty();
    }
    // Jobs are stored under the directory's spelling, whatever case was typed.
    SortedSet<String> names = entry.getAttributeSortedStringSet(ldap.nameAttribute());
    if (names == null || names.isEmpty()) {
      throw unusable(ldap, entry.getNameInNamespace() + " has no " + ldap.nameAttribute());
    }
    String name = names.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(names.first());
    return Optional.of(
        settings.admit(name, groups(ldap, source, entry.getNameInNamespace(), name)));
  }

  private static Set<String> groups(
      SignInSettings.Ldap ldap, LdapContextSource source, String dn, String name) {
    if (ldap.groupBase() == null) {
      return Set.of();
    }
    SearchControls controls = new SearchControls();
    controls.setSearchScope(SearchControls.SUBTREE_SCOPE);
    SpringSecurityLdapTemplate directory = new SpringSecurityLdapTemplate(source);
    directory.setSearchControls(controls);
    directory.setIgnorePartialResultException(true);
    // The filter goes through MessageFormat, with the values escaped.
    String filter =
        ldap.groupFilter().replace("'", "''").replace("{dn}", "{0}").replace("{user}", "{1}");
    return directory.searchForSingleAttributeValues(
        ldap.groupBase(), filter, new Object[] {dn, name}, "cn");
  }

  private static LdapContextSource connection(SignInSettings.Ldap ldap) {
    LdapContextSource source = new LdapContextSource();
    source.setUrl(ldap.url().replaceFirst("/$", ""));
    // The password would go along to wherever a referral points.
    source.setReferral("ignore");
    if (ldap.user() != null && ldap.password() != null) {
      source.setUserDn(ldap.user());
      source.setPassword(ldap.password().reveal());
    }
    String millis = Long.toString(ldap.timeout().toMillis());
    source.setBaseEnvironmentProperties(
        Map.of(
            "com.sun.jndi.ldap.connect.timeout", millis, "com.sun.jndi.ldap.read.timeout", millis));
    source.afterPropertiesSet();
    return source;
  }

  private static Refusal unusable(SignInSettings.Ldap ldap, String cause) {
    LOG.warn("A sign-in failed at the directory {}: {}", ldap.url(), cause);
    return new Refusal(
        HttpStatus.SERVICE_UNAVAILABLE,
        "The directory could not check your password; the service's log has the cause.");
  }

  @Override
  public void close() {
    binding.dispose();
  }
}
