package org.jobverdict.service.web;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequest;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/**
 * Percent-encodes what people paste into an address unencoded, such as the job id 19_[1-5]. The
 * server would otherwise refuse it before any filter runs, and without a word.
 */
@Component
final class LenientAddresses implements NettyServerCustomizer {
  // Netty gives each byte of the request line as one character.
  private static final Pattern UNENCODED =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%!$&'()*+,./:;=?@~-]");

  @Override
  public HttpServer apply(HttpServer server) {
    return server.doOnChannelInit(
        (observer, channel, peer) -> {
          if (channel.pipeline().get(NettyPipeline.HttpCodec) != null) {
            channel.pipeline().addAfter(NettyPipeline.HttpCodec, "addresses", new Encoder());
          }
        });
  }

  private static final class Encoder extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (message instanceof HttpRequest request && request.uri().startsWith("/")) {
        request.setUri(
            UNENCODED
                .matcher(request.uri())
                .replaceAll(sign -> "%%%02X".formatted((int) sign.group().charAt(0))));
      }
      context.fireChannelRead(message);
    }
  }
}
