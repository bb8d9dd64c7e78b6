package io.tidemark.cluster.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdSerializer;
import io.tidemark.cluster.source.SourceEvent;
import io.tidemark.cluster.source.SourceState;
import io.tidemark.model.json.Json;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/**
 * Writes messages, events and snapshots in the model's one JSON form. The journal gets fixed
 * manifests instead of class names, so classes can move without a migration.
 */
public final class JsonSerializer extends SerializerWithStringManifest {
  private static final String EVENT = "source-event-1";
  private static final String STATE = "source-state-1";

  private final ObjectMapper mapper;

  public JsonSerializer(ExtendedActorSystem system) {
    Supplier<ActorRefResolver> refs = () -> ActorRefResolver.get(Adapter.toTyped(system));
    SimpleModule module = new SimpleModule();
    module.addSerializer(
        new StdSerializer<ActorRef<?>>(ActorRef.class, false) {
          @Override
          public void serialize(ActorRef<?> ref, JsonGenerator json, SerializerProvider provider)
              throws IOException {
            json.writeString(refs.get().toSerializationFormat(ref));
          }
        });
    module.addDeserializer(
        ActorRef.class,
        new JsonDeserializer<ActorRef<?>>() {
          @Override
          public ActorRef<?> deserialize(JsonParser json, DeserializationContext context)
              throws IOException {
            return refs.get().resolveActorRef(json.getText());
          }
        });
    mapper = Json.MAPPER.copy().registerModule(module);
  }

  @Override
  public int identifier() {
    return 7480;
  }

  @Override
  public String manifest(Object value) {
    return value instanceof SourceEvent
        ? EVENT
        : value instanceof SourceState ? STATE : value.getClass().getName();
  }

  @Override
  public byte[] toBinary(Object value) {
    try {
      return mapper.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
    try {
      Class<?> type =
          switch (manifest) {
            case EVENT -> SourceEvent.class;
            case STATE -> SourceState.class;
            default ->
                Class.forName(manifest, false, Message.class.getClassLoader())
                    .asSubclass(Message.class);
          };
      return mapper.readValue(bytes, type);
    } catch (IOException | ClassNotFoundException | ClassCastException e) {
      throw new NotSerializableException(manifest + ": " + e);
    }
  }
}
