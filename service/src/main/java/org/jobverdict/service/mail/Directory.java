package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Optional;
import javax.naming.AuthenticationException;
import javax.naming.Context;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.PartialResultException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.remote.SourceFault;

/** Looks users' addresses up in LDAP. Calls block, and fail with {@link Undelivered}. */
@SuppressWarnings("BanJNDI") // Only attributes are read: no object is looked up or deserialised.
record Directory(MailSettings.Ldap settings) {

  String title() {
    return "The directory at " + settings.url();
  }

  /** The first usable value of the attribute; empty if there is none, or no such user. */
  Optional<String> address(String user) {
    try {
      DirContext connection = connect();
      try {
        return search(connection, user).stream()
            .map(value -> String.valueOf(value).strip())
            .filter(MailSettings::isAddress)
            .findFirst();
      } finally {
        connection.close();
      }
    } catch (AuthenticationException e) {
      throw Undelivered.forNow(title() + " refused the login of " + settings.user() + ".");
    } catch (NamingException e) {
      String words = requireNonNullElse(ExceptionUtils.getRootCause(e).getMessage(), "no answer");
      throw Undelivered.forNow(title() + " cannot be searched " + SourceFault.quote(words) + ".");
    }
  }

  @SuppressWarnings("JdkObsolete") // JNDI takes nothing but a Hashtable.
  private DirContext connect() throws NamingException {
    Hashtable<String, String> environment = new Hashtable<>();
    environment.put(Context.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.ldap.LdapCtxFactory");
    environment.put(Context.PROVIDER_URL, settings.url());
    // The password would go along to wherever a referral points.
    environment.put(Context.REFERRAL, "ignore");
    String millis = Long.toString(settings.timeout().toMillis());
    environment.put("com.sun.jndi.ldap.connect.timeout", millis);
    environment.put("com.sun.jndi.ldap.read.timeout", millis);
    if (settings.user() != null && settings.password() != null) {
      environment.put(Context.SECURITY_PRINCIPAL, settings.user());
      environment.put(Context.SECURITY_CREDENTIALS, settings.password().reveal());
    }
    return new InitialDirContext(environment);
  }

  private List<?> search(DirContext connection, String user) throws NamingException {
    SearchControls controls = new SearchControls();
    controls.setSearchScope(SearchControls.SUBTREE_SCOPE);
    controls.setReturningAttributes(new String[] {settings.attribute()});
    controls.setCountLimit(2);
    // As an argument, the name is escaped.
    NamingEnumeration<SearchResult> entries =
        connection.search(
            new LdapName(settings.base()),
            settings.filter().replace("{user}", "{0}"),
            new Object[] {user},
            controls);
    try {
      if (!hasMore(entries)) {
        return List.of();
      }
      Attribute values = entries.next().getAttributes().get(settings.attribute());
      if (hasMore(entries)) {
        throw Undelivered.forGood(title() + " has several entries for this user.");
      }
      return values == null ? List.of() : Collections.list(values.getAll());
    } finally {
      entries.close();
    }
  }

  private static boolean hasMore(NamingEnumeration<?> entries) throws NamingException {
    try {
      return entries.hasMore();
    } catch (PartialResultException onlyReferralsAreLeft) {
      return false;
    }
  }
}
