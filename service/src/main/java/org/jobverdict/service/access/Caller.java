package org.jobverdict.service.access;

import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;

/** Who sent a request. A handler method gets it by declaring a parameter of this type. */
public final class Caller {
  /**
   * What proved it: the configured token, a stored one, a login's password, MUNGE, a session of the
   * console, or the word of a directory, identity provider or proxy.
   */
  enum Proof {
    CONFIGURED,
    TOKEN,
    PASSWORD,
    MUNGE,
    SESSION,
    VOUCHED
  }

  private final Role role;
  private final String name;
  private final @Nullable String user;
  private final Proof proof;
  private final String hash;

  Caller(Role role, String name, @Nullable String user, Proof proof, String hash) {
    this.role = role;
    this.name = name;
    this.user = user;
    this.proof = proof;
    this.hash = hash;
  }

  /** From a row with the columns role, name, user_name and hash. */
  static Caller of(io.r2dbc.spi.Readable row, Proof proof) {
    return new Caller(
        Role.of(Cells.text(row, "role")),
        Cells.text(row, "name"),
        row.get("user_name", String.class),
        proof,
        Cells.text(row, "hash"));
  }

  /** Someone whom the site's own sign-in has identified, by their name on the clusters. */
  public static Caller vouchedFor(String name, Role role) {
    return new Caller(
        role, Grant.name("name", name), role == Role.USER ? name : null, Proof.VOUCHED, "");
  }

  /** Whether there is a session to sign out of. */
  public boolean hasSession() {
    return proof == Proof.SESSION;
  }

  public Role role() {
    return role;
  }

  /** The name of the token or login. */
  public String name() {
    return name;
  }

  /** The cluster user whose jobs the caller may see; null unless the role is USER. */
  public @Nullable String user() {
    return user;
  }

  /** The user whose rows the caller is kept to, or an empty text. */
  public String sqlParameter() {
    return user == null ? "" : user;
  }

  Proof proof() {
    return proof;
  }

  /** The stored hash of the token, password or session. */
  String hash() {
    return hash;
  }

  @Override
  public String toString() {
    return name + " (" + role.word() + ")";
  }
}
