package org.jobverdict.service.web;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jobverdict.service.settings.Section;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.core.publisher.Flux;

/**
 * Gives up on clients that stop sending a body or taking an answer, on every route. Each would keep
 * its place among the requests in flight for ever.
 */
@Configuration(proxyBeanMethods = false)
class StalledClients {
  /** The default leaves time for a person who reads a list in a pager. */
  @Section("jobverdict")
  record Settings(@DefaultValue("5m") Duration clientTimeout) {
    Settings {
      if (clientTimeout.toSeconds() < 1) {
        throw new IllegalArgumentException("client-timeout must be a time of at least 1s");
      }
    }
  }

  /** Ahead of the filters, which cannot replace the body that a form is read from. */
  @Bean
  HttpHandlerDecoratorFactory stalledBodies(Settings settings) {
    return next ->
        (request, response) ->
            next.handle(new Impatient(request, settings.clientTimeout()), response);
  }

  @Bean
  NettyServerCustomizer unreadAnswers(Settings settings) {
    return server ->
        server.doOnChannelInit(
            (observer, channel, address) ->
                channel.pipeline().addFirst(new Unread(settings.clientTimeout())));
  }

  private static final class Impatient extends ServerHttpRequestDecorator {
    private final Duration timeout;

    Impatient(ServerHttpRequest request, Duration timeout) {
      super(request);
      this.timeout = timeout;
    }

    @Override
    public Flux<DataBuffer> getBody() {
      return Bodies.of(getDelegate(), timeout);
    }
  }

  /** A connection with nothing to send is idle too, but it can be written to. */
  private static final class Unread extends IdleStateHandler {
    Unread(Duration timeout) {
      super(true, 0, timeout.toMillis(), 0, TimeUnit.MILLISECONDS);
    }

    /** The first event comes even while a slow reader is taking a long part of the answer. */
    @Override
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
      if (!event.isFirst() && !context.channel().isWritable()) {
        context.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
      }
    }
  }
}
