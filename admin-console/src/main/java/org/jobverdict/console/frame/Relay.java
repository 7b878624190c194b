package org.jobverdict.console.frame;

import io.swagger.v3.oas.annotations.Hidden;
import java.util.List;
import org.jobverdict.service.access.Caller;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;

/** The API for the pages' scripts and downloads, with the session in place of a token. */
@Hidden
@Controller
class Relay {
  static final String PATH = "/data";

  private static final List<String> PASSED =
      List.of(HttpHeaders.ACCEPT, HttpHeaders.CONTENT_TYPE, HttpHeaders.CONTENT_LENGTH);

  private final Gateway gateway;

  Relay(Gateway gateway) {
    this.gateway = gateway;
  }

  @RequestMapping(PATH + "/**")
  Mono<Void> relay(Caller caller, ServerHttpRequest request, ServerHttpResponse response) {
    Link link =
        Link.raw(request.getPath().pathWithinApplication().value().substring(PATH.length()))
            .plus(request.getQueryParams(), request.getQueryParams().keySet());
    HttpHeaders headers = new HttpHeaders();
    PASSED.forEach(
        name -> request.getHeaders().getOrEmpty(name).forEach(value -> headers.add(name, value)));
    return gateway.relay(
        new Gateway.Call(caller, request, request.getMethod(), link, headers, request.getBody()),
        response);
  }
}
