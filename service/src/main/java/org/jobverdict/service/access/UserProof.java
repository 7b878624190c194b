package org.jobverdict.service.access;

import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;

/** Checks the credential of {@code Authorization: Munge}, which gives the role USER alone. */
public interface UserProof {
  /** The name of the user who made it for this request. Fails with a refusal that says why not. */
  Mono<String> user(String credential, ServerHttpRequest request);
}
