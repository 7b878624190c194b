package org.jobverdict.service.openapi;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.AnnotationsUtils;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Mends what springdoc makes of records: it merges those of one name, and knows of no nulls. */
@Component
class RecordSchemas implements ModelConverter {
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();

  @Override
  public @Nullable Schema<?> resolve(
      AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
    Class<?> raw = Json31.mapper().constructType(type.getType()).getRawClass();
    var note = AnnotationsUtils.getSchemaAnnotation(type.getCtxAnnotations());
    if (note != null && !note.ref().isEmpty()) {
      return new JsonSchema().$ref(note.ref());
    }
    if (note == null && raw == JsonNode.class) {
      return new ObjectSchema();
    }
    Schema<?> schema = chain.next().resolve(type, context, chain);
    if (raw.isRecord() && schema != null) {
      String name =
          schema.get$ref() == null ? schema.getName() : schema.get$ref().replaceFirst(".*/", "");
      Schema<?> model = context.getDefinedModels().get(name);
      if (model != null) {
        claim(name, raw);
        describeFields(model, raw);
      }
    }
    return schema;
  }

  private void claim(String name, Class<?> type) {
    Class<?> first = byName.computeIfAbsent(name, unclaimed -> type);
    if (first != type) {
      throw new IllegalStateException(
          "%s and %s are both the schema %s; rename one".formatted(first, type, name));
    }
  }

  /** A required field of a body is nullable only so that its absence is refused in words. */
  private static void describeFields(Schema<?> model, Class<?> type) {
    for (RecordComponent part : type.getRecordComponents()) {
      Schema<?> field = model.getProperties().get(part.getName());
      boolean required =
          model.getRequired() != null && model.getRequired().contains(part.getName());
      if (field != null && field.get$ref() != null) {
        // Else a verdict that is held as text would be called a string.
        field.setTypes(null);
      }
      if (field != null
          && field.getAnyOf() == null
          && !required
          && part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        model.addProperty(part.getName(), orNull(field).name(part.getName()));
      }
    }
  }

  static Schema<?> orNull(Schema<?> schema) {
    if (schema.get$ref() == null && schema.getEnum() == null) {
      schema.addType("null");
      return schema;
    }
    return new JsonSchema().addAnyOfItem(schema).addAnyOfItem(new JsonSchema().typesItem("null"));
  }
}
