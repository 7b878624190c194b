package org.jobverdict.console.accounts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.signin.OtherWays;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;

/** The local logins, and how everybody else signs in. */
@Controller
@RequestMapping("/settings/accounts")
public class LoginPages {
  private static final Link HERE = Link.to("/settings/accounts");
  private static final Link LOGINS = Link.to("/logins");

  /** The user is null unless the role is user. */
  public record Login(String name, String role, @Nullable String user, Instant created) {}

  /** The error is that of the last change, if it was refused. */
  public record Logins(List<Login> logins, OtherWays others, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "accounts/logins.jte";
    }
  }

  /** The form for one login's new password. */
  public record Password(String name, @Nullable String error) implements Page {
    @Override
    public String template() {
      return "accounts/password.jte";
    }
  }

  private final OtherWays others;

  LoginPages(OtherWays others) {
    this.others = others;
  }

  @GetMapping
  Mono<ResponseEntity<String>> list(Visit visit) {
    return page(visit, null).map(visit::show);
  }

  @PostMapping
  Mono<ResponseEntity<String>> create(Visit visit) {
    Map<String, String> login = Grants.typed(visit);
    login.put("password", visit.field("password"));
    return change(
        visit,
        () -> visit.api().send(HttpMethod.POST, LOGINS, login),
        "The login " + login.get("name") + " is ready.");
  }

  @PostMapping("/delete")
  Mono<ResponseEntity<String>> delete(Visit visit) {
    String name = visit.field("login");
    return change(
        visit,
        () -> visit.api().send(HttpMethod.DELETE, Link.to("/logins/{}", named(name)), null),
        "The login " + name + " is deleted.");
  }

  @PostMapping("/sign-out")
  Mono<ResponseEntity<String>> signOut(Visit visit) {
    String name = visit.field("person").strip();
    return change(
        visit,
        () -> visit.api().send(HttpMethod.DELETE, Link.to("/sessions/{}", named(name)), null),
        name + " is signed out everywhere.");
  }

  @GetMapping("/password")
  Mono<ResponseEntity<String>> password(Visit visit) {
    String name = visit.query("login");
    return visit
        .api()
        .list(LOGINS, Login.class)
        .filter(all -> all.items().stream().anyMatch(login -> login.name().equals(name)))
        .switchIfEmpty(Mono.error(() -> Refusal.notFound("There is no login of that name.")))
        .map(all -> visit.show(new Password(name, null)));
  }

  @PostMapping("/password")
  Mono<ResponseEntity<String>> setPassword(Visit visit) {
    String name = named(visit.query("login"));
    return visit.orAgain(
        visit
            .api()
            .send(
                HttpMethod.PUT,
                Link.to("/logins/{}/password", name),
                Map.of("password", visit.field("password")))
            .map(done -> visit.done(name + " has a new password.", HERE)),
        refusal -> Mono.just(new Password(name, refusal.getMessage())));
  }

  private Mono<ResponseEntity<String>> change(Visit visit, Supplier<Mono<?>> call, String note) {
    return visit.orAgain(
        Mono.defer(() -> call.get().map(done -> visit.done(note, HERE)))
            .onErrorMap(Refusal.class, LoginPages::aboutTheName),
        refusal -> page(visit, refusal.getMessage()));
  }

  /** For a form in which a name is typed: it is the name that was not found, and not the page. */
  static Refusal aboutTheName(Refusal refusal) {
    return refusal.status() == HttpStatus.NOT_FOUND
        ? Refusal.unprocessable(String.valueOf(refusal.getMessage()))
        : refusal;
  }

  private static String named(String name) {
    if (name.isEmpty()) {
      throw Refusal.badRequest("The name is missing.");
    }
    return name;
  }

  private Mono<Logins> page(Visit visit, @Nullable String error) {
    return visit
        .api()
        .list(LOGINS, Login.class)
        .map(logins -> new Logins(logins.items(), others, error));
  }
}
