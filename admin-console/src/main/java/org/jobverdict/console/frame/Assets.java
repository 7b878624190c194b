package org.jobverdict.console.frame;

import java.util.Map;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;

/** Scripts, styles and fonts, all from the class path. */
@Configuration(proxyBeanMethods = false)
class Assets implements WebFluxConfigurer {
  static final String PATH = "/assets/";

  private static final Map<String, String> WEBJARS =
      Map.of(
          "bootstrap",
          "5.3.3",
          "bootstrap-icons",
          "1.13.1",
          "chart.js",
          "4.4.9",
          "codemirror",
          "5.65.19");

  @Override
  public void addResourceHandlers(ResourceHandlerRegistry registry) {
    WEBJARS.forEach(
        (name, version) ->
            serve(registry, name + "/", "META-INF/resources/webjars/" + name + "/" + version));
    serve(registry, "", "console-assets");
  }

  /** The addresses have no version, so a browser asks each time whether its copy still holds. */
  private static void serve(ResourceHandlerRegistry registry, String path, String folder) {
    registry
        .addResourceHandler(PATH + path + "**")
        .addResourceLocations("classpath:/" + folder + "/")
        .setCacheControl(CacheControl.noCache());
  }
}
