package org.jobverdict.console.signin;

import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Shell;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.server.ServerWebExchange;

/** The form for a name and a password. */
@Controller
public class SignInPages {
  /** The error is null at first. */
  public record SignIn(@Nullable String error) implements Page {
    @Override
    public String template() {
      return "signin/signIn.jte";
    }
  }

  @GetMapping("/sign-in")
  ResponseEntity<String> form(Shell shell, ServerWebExchange exchange) {
    boolean failed = exchange.getRequest().getQueryParams().containsKey("error");
    return shell.show(
        HttpStatus.OK, new SignIn(failed ? "The name or the password is wrong." : null));
  }
}
