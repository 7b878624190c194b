package org.jobverdict.service.access;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Creates, lists and revokes tokens and logins. */
@RestController
@RequestMapping("/api/v1")
@Tag(name = "Access")
class CredentialRoutes {
  record TokenRequest(
      @Schema(requiredMode = REQUIRED) @Nullable String name,
      @Schema(requiredMode = REQUIRED) @Nullable Role role,
      @Nullable String user) {}

  record LoginRequest(
      @Schema(requiredMode = REQUIRED) @Nullable String name,
      @Schema(requiredMode = REQUIRED) @Nullable Role role,
      @Nullable String user,
      @Schema(requiredMode = REQUIRED) @Nullable String password) {}

  record NewPassword(@Schema(requiredMode = REQUIRED) @Nullable String password) {}

  record Identity(String name, Role role, @Nullable String user) {}

  /** Shaped like every list, though it is never cut into pages. */
  record WholeList<T>(List<T> items, @Nullable String next) {}

  private final Tokens tokens;
  private final Logins logins;
  private final Sessions sessions;
  private final AuditLog audit;

  CredentialRoutes(Tokens tokens, Logins logins, Sessions sessions, AuditLog audit) {
    this.sessions = sessions;
    this.audit = audit;
    this.tokens = tokens;
    this.logins = logins;
  }

  @GetMapping("/me")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.INGEST, Role.USER})
  @Operation(summary = "Whose token or password this is")
  Identity me(Caller caller) {
    return new Identity(caller.name(), caller.role(), caller.user());
  }

  @PostMapping("/tokens")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Creates a token, which is shown this once")
  Mono<Tokens.NewToken> createToken(@RequestBody TokenRequest body, Caller caller) {
    Grant grant = Grant.of(body.name(), body.role(), body.user());
    return audit.recording(
        caller.name(), tokens.create(grant), token -> granted("tokens.create", token.id(), grant));
  }

  @GetMapping("/tokens")
  @Operation(summary = "The tokens, without their secrets")
  Mono<WholeList<Tokens.Token>> tokens() {
    return tokens.all().collectList().map(items -> new WholeList<>(items, null));
  }

  @DeleteMapping("/tokens/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Revokes a token")
  Mono<Void> revokeToken(@PathVariable String id, Caller caller) {
    return change(caller, "tokens.revoke", id, tokens.revoke(id), "token with that id");
  }

  @PostMapping("/logins")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Creates a login with a password, for HTTP Basic")
  Mono<Logins.Login> createLogin(@RequestBody LoginRequest body, Caller caller) {
    Grant grant = Grant.of(body.name(), body.role(), body.user());
    return audit
        .recording(
            caller.name(),
            logins.create(grant, body.password()),
            login -> granted("logins.create", login.name(), grant))
        .switchIfEmpty(Mono.error(() -> Refusal.conflict("A login of that name exists already.")));
  }

  @GetMapping("/logins")
  @Operation(summary = "The logins")
  Mono<WholeList<Logins.Login>> logins() {
    return logins.all().collectList().map(items -> new WholeList<>(items, null));
  }

  @PutMapping("/logins/{name}/password")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Gives any login a new password")
  Mono<Void> setPassword(@PathVariable String name, @RequestBody NewPassword body, Caller caller) {
    return change(
        caller,
        "logins.password",
        name,
        logins.setPassword(name, body.password()),
        "login of that name");
  }

  @PutMapping("/me/password")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.INGEST, Role.USER})
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Gives the caller's own login a new password")
  Mono<Void> setOwnPassword(Caller caller, @RequestBody NewPassword body) {
    // A token may bear the name of somebody's login.
    if (caller.proof() != Caller.Proof.PASSWORD) {
      throw Refusal.conflict("A token has no password; send the login's name and old password.");
    }
    return setPassword(caller.name(), body, caller);
  }

  @DeleteMapping("/logins/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Deletes a login")
  Mono<Void> deleteLogin(@PathVariable String name, Caller caller) {
    return change(caller, "logins.delete", name, logins.delete(name), "login of that name");
  }

  @DeleteMapping("/sessions/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Signs someone out of the console, in every browser")
  Mono<Void> endSessions(@PathVariable String name, Caller caller) {
    return change(caller, "sessions.end", name, sessions.closeAll(name), "session of that name");
  }

  private Mono<Void> change(
      Caller caller, String action, String subject, Mono<Boolean> work, String what) {
    return audit
        .recording(
            caller.name(),
            work.filter(found -> found),
            found -> new AuditLog.Change(action, subject, ""))
        .switchIfEmpty(Mono.error(() -> Refusal.notFound("There is no " + what + ".")))
        .then();
  }

  private static AuditLog.Change granted(String action, String subject, Grant grant) {
    return new AuditLog.Change(
        action,
        subject,
        grant.name()
            + " as "
            + grant.role().word()
            + (grant.user() == null ? "" : " " + grant.user()));
  }
}
